import { readFileSync } from 'node:fs';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { invalidField } from '../refusal.ts';

const loaded = new Map<string, Ajv2020>();

/** Checks a body against Discord's published schema. Ajv compiles each route on first use, and keeps it. */
export function checkAgainstOpenApi(file: string, method: string, template: string, body: unknown): void {
  const route = encodeURIComponent(template.replaceAll('/', '~1'));
  const pointer = `/paths/${route}/${method.toLowerCase()}/requestBody/content/application~1json/schema`;
  const fits = load(file).getSchema(`discord#${pointer}`);
  if (!fits) throw new Error(`${file} describes no request body for ${method} ${template}`);
  if (fits(JSON.parse(JSON.stringify(body, asTheSchemaWants)))) return;
  // Every branch of a union complains; the one that got deepest is the one that was meant.
  const [deepest] = (fits.errors ?? []).toSorted((a, b) => b.instancePath.length - a.instancePath.length);
  const path = deepest?.instancePath.split('/').slice(1) ?? [];
  throw invalidField(path, 'OPENAPI_MISMATCH', `${deepest?.message} (OpenAPI schema)`);
}

function load(file: string): Ajv2020 {
  const ajv =
    loaded.get(file) ??
    new Ajv2020({
      strict: false,
      validateSchema: false,
      validateFormats: false,
      inlineRefs: false,
      code: { optimize: false },
    }).addSchema(JSON.parse(readFileSync(file, 'utf8')), 'discord');
  loaded.set(file, ajv);
  return ajv;
}

/** The schema contradicts Discord's documentation on these two fields, and the documentation wins. */
function asTheSchemaWants(key: string, value: unknown): unknown {
  if (key === 'default_member_permissions' && typeof value === 'string') return Number(value);
  if (key === 'attachments' && Array.isArray(value)) {
    return value.map((entry) => ({ ...entry, id: String(entry.id) }));
  }
  return value;
}
