import { callOff } from '../../app/deadlines/expiry.ts';
import { MINUTE } from '../../app/process/clock.ts';
import { languageFor } from '../../i18n/language.ts';
import { type Game, seatOf } from '../../match/game.ts';
import { gameSubject, type Subject, settleSubject, tournamentSubject } from '../../store/subject.ts';
import {
  isPrivateRole,
  type MessagePlace,
  type Role,
  type StoredMessage,
} from '../../store/tables/messages.ts';
import type { Tournament } from '../../tournament/tournament.ts';
import { type ButtonCall, type Call, sayFor } from '../interactions/interaction.ts';
import { sentence, type View, withNote } from '../views/view.ts';
import { type Drawing, drawingOf } from './drawing.ts';
import type { Outcome, Turn } from './lane.ts';
import type { Posted } from './reply.ts';

// An interaction has to be answered anyway, so it lends that answer to the publisher to carry a drawing.

/** For a press to get its board's turn. */
const LONGEST_WAIT = 800;
/** A stored token this young outlives the longest short clock, so a press need not replace it. */
const TOKEN_FRESH = 4 * MINUTE;

type Note = string | View | undefined;

/** Answers with a new game's first board. */
export function answerWithBoard(call: Call, game: Game, note?: Note): Promise<void> {
  return post(call, placeOf(call, game, game.kind === 'solo' && game.isPrivate), note, game.kind === 'duel');
}

/** Answers with a private, playable copy. A duellist's follows the opponent's moves. */
export function answerWithCopy(call: Call, game: Game, note?: Note): Promise<void> {
  const place = placeOf(call, game, true);
  return game.kind === 'duel'
    ? post(call, place, note)
    : call.reply.whisper(noted(note, draw(call, place).view));
}

export function answerWithLobby(call: Call, { id }: Tournament): Promise<void> {
  return post(call, placeAt(call, tournamentSubject(id), 'main'));
}

export function answerWithSettle(call: Call, id: number): Promise<void> {
  return post(call, placeAt(call, settleSubject(id), 'board'), undefined, true);
}

export function answerOnSettle(call: ButtonCall, id: number): Promise<void> {
  return update(call, placeAt(call, settleSubject(id), 'board'));
}

/** Answers a press by drawing the board that was pressed. */
export function answerOnBoard(call: ButtonCall, game: Game): Promise<void> {
  return update(call, placeOf(call, game, call.isPrivate), game);
}

/** In a crowd, most presses are only acknowledged, and one drawing follows for all of them. */
export function answerOnTournament(call: ButtonCall, id: number): Promise<void> {
  return update(call, placeAt(call, tournamentSubject(id), 'main'));
}

/** Confirms a press in private. Now and then the press first lends the board a token, which spares the bot's own. */
export async function answerWithReceipt(call: ButtonCall, id: number, receipt: View): Promise<void> {
  const { reply, sender, receipts, actor } = call;
  const place = placeAt(call, tournamentSubject(id), 'main');
  const isLending = !isRemembered(call, place);
  await (isLending ? update(call, place) : reply.whisper(receipt));
  if (!reply.isThrough) return;
  const message = isLending ? (await sender.whisperByToken(reply.token, receipt)).value?.id : '@original';
  if (message) await receipts.replace(id, actor.userId, { token: reply.token, message });
}

/** False if the pressed board may have missed a change, because nothing could edit it. */
export function isInReach(call: ButtonCall, game: Game): boolean {
  const { subject, role } = placeOf(call, game, call.isPrivate);
  const stored = call.app.store.messages.find(subject, role);
  return stored?.message === call.message && call.publisher.courier.canReach(stored);
}

async function post(call: Call, place: MessagePlace, note?: Note, mustBePublic = false): Promise<void> {
  const { app, publisher, reply } = call;
  const isPrivate = isPrivateRole(place.role);
  const send = async (): Promise<Outcome> => {
    const { view, isLast } = draw(call, place);
    const posted = (await reply.post(noted(note, view), isPrivate)) ?? (await findLobby(call, place, view));
    if (!posted) return 'again';
    if (posted.isPrivate && mustBePublic) {
      await app.store.write(() => callOff(app, place.subject));
      await call.sender.editByToken(reply.token, sentence(call.say('refusal.replies-forced-private')));
    } else if (!isLast) {
      const role = posted.isPrivate && !isPrivate ? 'seat-0' : place.role;
      await remember(call, { ...place, role }, posted.message);
    }
    return 'drawn';
  };
  const lane = publisher.lane(place.subject, place.role);
  if (lane.claim(0)) return lane.run(send);
  // The lane is busy with an older copy, which this one does not have to wait for.
  await send();
  publisher.lane(place.subject, place.role).request();
}

/** Only the confirmation may have been lost, and the publisher would then post the lobby a second time. */
async function findLobby(
  { sender, reply }: Call,
  { role }: MessagePlace,
  view: View,
): Promise<Posted | null> {
  const found =
    role === 'main' && reply.isThrough ? (await sender.editByToken(reply.token, view)).value : null;
  return found ? { message: found.id, isPrivate: false } : null;
}

async function update(call: ButtonCall, place: MessagePlace, game?: Game): Promise<void> {
  const { publisher, reply } = call;
  const lane = publisher.lane(place.subject, place.role);
  if (await lane.claim(lane.rest > 0 ? 0 : LONGEST_WAIT))
    return lane.run((turn) => carry(call, place, turn, turn.saved === game ? game : undefined));
  if (!(await reply.acknowledge()) && !isRemembered(call, place)) await rememberPress(call, place);
  publisher.lane(place.subject, place.role).request();
}

async function carry(call: ButtonCall, place: MessagePlace, turn: Turn, current?: Game): Promise<Outcome> {
  const { app, publisher, reply } = call;
  const { store } = app;
  const isKnown = isRemembered(call, place);
  const stored = isKnown ? undefined : store.messages.find(place.subject, place.role);
  const drawnFrom = app.clock.now();
  const { view, isLast, mustBePosted } = draw(call, place, stored, current);
  if (await reply.update(view)) return 'again';
  // Another message holds this role, and it still has to be drawn.
  if (!canTakeRole(call, place, stored)) return 'again';
  if (isLast && !mustBePosted) await store.write(() => store.messages.remove(place));
  else if (!isKnown) await rememberPress(call, place);
  await publisher.noteDrawn(place, turn, drawnFrom);
  return mustBePosted ? 'again' : 'drawn';
}

function isRemembered({ app, message, at }: ButtonCall, { subject, role }: MessagePlace): boolean {
  return app.store.messages.isAsStored(subject, role, message, at - TOKEN_FRESH);
}

/** A player's latest private board counts. A public one stays until it is replaced. */
function canTakeRole(call: ButtonCall, { role }: MessagePlace, stored: StoredMessage | undefined): boolean {
  return call.isPrivate ? isPrivateRole(role) : (stored?.message ?? call.message) === call.message;
}

function rememberPress(call: ButtonCall, place: MessagePlace): Promise<void> {
  const { messages } = call.app.store;
  return remember(call, place, call.message, () =>
    canTakeRole(call, place, messages.find(place.subject, place.role)),
  );
}

function remember(
  { app, reply, at }: Call,
  place: MessagePlace,
  message: string,
  isStillTrue = () => true,
): Promise<void> {
  const address = { message, token: reply.token, tokenAt: at, isFollowUp: 0 } as const;
  return app.store.write(() => void (isStillTrue() && app.store.messages.setAddress(place, address)));
}

function draw(
  call: Call,
  { subject, role, locale }: MessagePlace,
  stored?: StoredMessage,
  current?: Game,
): Drawing {
  const { pings = [], burials = 0 } = stored ?? {};
  const drawing = drawingOf(call.app, { subject, role, pings, burials }, languageFor(locale), current);
  if (!drawing) throw new Error(`There is nothing to draw for ${subject}.`);
  return drawing;
}

function noted(note: Note, view: View): View {
  return note ? withNote(note, view) : view;
}

function placeOf(call: Call, game: Game, isPrivate: boolean): MessagePlace {
  const role = isPrivate ? (`seat-${seatOf(game, call.actor.userId) ?? 0}` as const) : 'board';
  const isOwn = game.kind === 'solo' && game.player.userId === call.actor.userId;
  return placeAt(call, gameSubject(game.id), role, isOwn ? call.say.language : call.serverLocale);
}

/** `otherwise` is the language of a shared message where the server has chosen none. */
function placeAt(call: Call, subject: Subject, role: Role, otherwise = call.serverLocale): MessagePlace {
  const { server, channel } = call.actor;
  return { subject, role, server, channel, locale: sayFor(call, isPrivateRole(role), otherwise).language };
}
