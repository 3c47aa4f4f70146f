import { ApplicationIntegrationType } from 'discord-api-types/v10';

/** What an owner sets in the developer portal. */
export class Application {
  /** Discord gives a new application only the first. */
  installTypes = [ApplicationIntegrationType.GuildInstall, ApplicationIntegrationType.UserInstall];
  /** Of the default install link for servers. */
  installScopes = ['applications.commands', 'bot'];
  /** With one set, Discord sends no interactions over the gateway. */
  interactionsEndpointUrl: string | null = null;
  /** On the owner's own account. */
  hasTwoFactor = false;
}
