/** HTTP status, Discord's error code and Discord's wording. */
const REASONS = {
  unauthorized: [401, 0, '401: Unauthorized'],
  blockedClient: [403, 40333, 'Cloudflare is blocking your request'],
  notFound: [404, 0, '404: Not Found'],
  unknownChannel: [404, 10003, 'Unknown Channel'],
  unknownServer: [404, 10004, 'Unknown Guild'],
  unknownMember: [404, 10007, 'Unknown Member'],
  unknownMessage: [404, 10008, 'Unknown Message'],
  unknownRole: [404, 10011, 'Unknown Role'],
  unknownWebhook: [404, 10015, 'Unknown Webhook'],
  unknownInteraction: [404, 10062, 'Unknown interaction'],
  tooManyCreates: [400, 30034, 'Max number of daily application command creates has been reached (200)'],
  tooLarge: [413, 40005, 'Request entity too large'],
  alreadyAcknowledged: [400, 40060, 'Interaction has already been acknowledged.'],
  tooManyFollowUps: [400, 40094, 'This interaction has hit the maximum number of follow up messages'],
  missingAccess: [403, 50001, 'Missing Access'],
  emptyMessage: [400, 50006, 'Cannot send an empty message'],
  notTextChannel: [400, 50008, 'Cannot send messages in a non-text channel'],
  missingPermissions: [403, 50013, 'Missing Permissions'],
  invalidWebhookToken: [401, 50027, 'Invalid Webhook Token'],
  invalidBody: [400, 50035, 'Invalid Form Body'],
  archivedThread: [400, 50083, 'Thread is archived'],
  invalidJson: [400, 50109, 'The request body contains invalid JSON.'],
  entryPointLeftOut: [
    400,
    50240,
    "You cannot remove this app's Entry Point command in a bulk update operation.",
  ],
  twoFactorRequired: [403, 60003, 'Two factor is required for this operation'],
  lockedThread: [403, 160005, 'Thread is locked'],
  blockedByAutoMod: [400, 200000, 'Message was blocked by automatic moderation'],
} as const;

export type FieldPath = readonly (string | number)[];

export class Refusal extends Error {
  readonly status: number;
  readonly code: number;
  readonly detail: string;
  readonly body: object;

  constructor(reason: keyof typeof REASONS, detail?: string, errors?: object) {
    const [status, code, message] = REASONS[reason];
    super(message);
    this.status = status;
    this.code = code;
    this.detail = detail ?? message;
    this.body = { message, code, errors };
  }
}

/** Discord nests the complaint under the path of the field that caused it. */
export function invalidField(path: FieldPath, code: string, message: string): Refusal {
  const errors = path.reduceRight<object>((inner, key) => ({ [key]: inner }), {
    _errors: [{ code, message }],
  });
  return new Refusal('invalidBody', `${path.join('.') || 'body'}: ${message}`, errors);
}
