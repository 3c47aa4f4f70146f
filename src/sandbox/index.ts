export type { ActOptions, AutocompleteInput, OptionValues } from './client-app.ts';
export type { Exchange } from './interaction.ts';
export type { Fault, SeenRequest } from './rest/faults.ts';
export type { LoggedRefusal, LoggedRequest } from './rest/traffic.ts';
export { type StandIn, type StandInOptions, startStandIn } from './stand-in.ts';
export { type Channel, DEFAULT_BOT_PERMISSIONS } from './world/channel.ts';
export type { Attachment, Button, Message } from './world/message.ts';
export type { Person } from './world/person.ts';
export type { Server } from './world/server.ts';
