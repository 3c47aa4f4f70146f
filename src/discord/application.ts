import {
  type APIApplication,
  ApplicationIntegrationType,
  PermissionFlagsBits as Permission,
  type REST,
  Routes,
} from 'discord.js';

const PERMISSIONS =
  Permission.ViewChannel |
  Permission.SendMessages |
  Permission.SendMessagesInThreads |
  Permission.AttachFiles |
  Permission.ReadMessageHistory;

export function inviteLink(applicationId: string): string {
  return `https://discord.com/oauth2/authorize?client_id=${applicationId}&scope=bot+applications.commands&permissions=${PERMISSIONS}`;
}

export function fetchApplication(rest: REST): Promise<APIApplication> {
  return rest.get(Routes.currentApplication()) as Promise<APIApplication>;
}

/** What is ticked on the portal's Installation page. */
export function installTypesOf({
  integration_types_config: config,
}: APIApplication): ApplicationIntegrationType[] {
  return config ? Object.keys(config).map(Number) : [ApplicationIntegrationType.GuildInstall];
}
