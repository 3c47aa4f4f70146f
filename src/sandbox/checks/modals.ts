import { type APIModalInteractionResponseCallbackData, ComponentType } from 'discord-api-types/v10';
import { type FieldPath, invalidField } from '../refusal.ts';
import {
  BOOLEAN,
  INT32,
  integer,
  lengthOf,
  list,
  notModelled,
  record,
  requireUnique,
  shape,
  text,
} from './shape.ts';

export type Modal = APIModalInteractionResponseCallbackData;

const readFrame = shape<Modal>(
  record({ custom_id: text(1, 100), title: text(1, 45), components: list(1, 5) }),
);
const readNote = shape(record({ type: INT32, content: text(1, 4000) }, { id: INT32 }));
const readLabel = shape(
  record(
    {
      type: INT32,
      label: text(1, 45),
      component: record(
        { type: { const: ComponentType.TextInput }, custom_id: text(1, 100), style: integer(1, 2) },
        {
          id: INT32,
          min_length: integer(0, 4000),
          max_length: integer(1, 4000),
          required: BOOLEAN,
          value: text(0, 4000),
          placeholder: text(0, 100),
        },
      ),
    },
    { id: INT32, description: text(1, 100) },
  ),
);

export function readModal(value: unknown, path: FieldPath): Modal {
  const modal = readFrame(value, path);
  const customIds: string[] = [];
  for (const [index, part] of modal.components.entries()) {
    const at = [...path, 'components', index];
    if (part.type === ComponentType.TextDisplay) {
      readNote(part, at);
      continue;
    }
    if (part.type !== ComponentType.Label || part.component?.type !== ComponentType.TextInput) {
      throw notModelled(at, 'Anything but text displays and text inputs in Labels is');
    }
    readLabel(part, at);
    const { custom_id, value: prefilled, min_length, max_length } = part.component;
    const [min, max] = [min_length ?? 0, max_length ?? 4000];
    if (min > max || (prefilled && (lengthOf(prefilled) < min || lengthOf(prefilled) > max))) {
      throw invalidField(
        [...at, 'component'],
        'BASE_TYPE_BAD_LENGTH',
        'Lengths and value contradict each other',
      );
    }
    customIds.push(custom_id);
  }
  requireUnique(customIds, [...path, 'components'], 'COMPONENT_CUSTOM_ID_DUPLICATED', 'The custom id');
  return modal;
}
