import { Ajv, type ErrorObject, type SchemaObject, type ValidateFunction } from 'ajv';
import { type FieldPath, invalidField, type Refusal } from '../refusal.ts';

const ajv = new Ajv({ strict: false, meta: false, validateSchema: false });

const ERROR_CODES: Record<string, string> = {
  required: 'BASE_TYPE_REQUIRED',
  enum: 'BASE_TYPE_CHOICES',
  minLength: 'BASE_TYPE_MIN_LENGTH',
  minItems: 'BASE_TYPE_MIN_LENGTH',
  maxLength: 'BASE_TYPE_MAX_LENGTH',
  maxItems: 'BASE_TYPE_MAX_LENGTH',
  minimum: 'NUMBER_TYPE_MIN',
  maximum: 'NUMBER_TYPE_MAX',
};

export type Shape<T> = (value: unknown, path: FieldPath) => T;

/** A reader that returns the value if it fits the schema, and throws Discord's refusal if not. */
export function shape<T>(schema: SchemaObject): Shape<T> {
  let fits: ValidateFunction<T> | undefined;
  return (value, path) => {
    fits ??= ajv.compile<T>(schema);
    if (fits(value)) return value;
    throw refusalFor(fits.errors?.[0], path);
  };
}

function refusalFor(error: ErrorObject | undefined, path: FieldPath): Refusal {
  const { instancePath = '', keyword = '', message = 'is not valid', params = {} } = error ?? {};
  const field = [...path, ...instancePath.split('/').slice(1)];
  if (keyword === 'additionalProperties') {
    return notModelled([...field, params.additionalProperty], 'This field is misspelt or');
  }
  if (keyword === 'required') field.push(params.missingProperty);
  return invalidField(field, ERROR_CODES[keyword] ?? 'BASE_TYPE_INVALID', message);
}

/** Letting through what the stand-in cannot judge would pass it off as checked. */
export function notModelled(path: FieldPath, subject: string): Refusal {
  return invalidField(path, 'NOT_MODELLED', `${subject} not modelled by the stand-in`);
}

export function requireUnique(values: readonly unknown[], path: FieldPath, code: string, what: string): void {
  const repeated = values.find((value, index) => value != null && values.indexOf(value) !== index);
  if (repeated !== undefined) throw invalidField(path, code, `${what} "${repeated}" is used twice`);
}

/** Discord counts code points, not UTF-16 units. */
export function lengthOf(value: string): number {
  return [...value].length;
}

/** Fields that are not required may also be null. No other fields are allowed. */
export function record(
  required: Record<string, SchemaObject>,
  optional: Record<string, SchemaObject> = {},
): SchemaObject {
  const nullable = Object.entries(optional).map(([key, schema]) => [key, { ...schema, nullable: true }]);
  return {
    type: 'object',
    required: Object.keys(required),
    properties: { ...required, ...Object.fromEntries(nullable) },
    additionalProperties: false,
  };
}

export function text(minLength: number, maxLength: number): SchemaObject {
  return { type: 'string', minLength, maxLength };
}

export function integer(minimum: number, maximum: number): SchemaObject {
  return { type: 'integer', minimum, maximum };
}

export function list(minItems: number, maxItems: number, items: SchemaObject = OBJECT): SchemaObject {
  return { type: 'array', minItems, maxItems, items };
}

export const OBJECT: SchemaObject = { type: 'object' };
export const BOOLEAN: SchemaObject = { type: 'boolean' };
export const INT32: SchemaObject = integer(0, 2 ** 31 - 1);
export const DECIMAL: SchemaObject = { type: 'string', pattern: '^\\d+$' };
