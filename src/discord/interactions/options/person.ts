import type { ChatInputCommandInteraction, User } from 'discord.js';
import type { Person } from '../../../match/person.ts';
import { personOf } from '../input.ts';

export interface Mentioned extends Person {
  readonly is: 'person' | 'this-bot' | 'other-bot';
}

export function mentioned(user: User, member: Parameters<typeof personOf>[1]): Mentioned {
  const bot = user.id === user.client.user.id ? 'this-bot' : 'other-bot';
  return { ...personOf(user, member), is: user.bot ? bot : 'person' };
}

export function readPerson(options: ChatInputCommandInteraction['options'], name: string): Mentioned | null {
  const user = options.getUser(name);
  return user && mentioned(user, options.getMember(name));
}

export function readRequiredPerson(options: ChatInputCommandInteraction['options'], name: string): Mentioned {
  return mentioned(options.getUser(name, true), options.getMember(name));
}
