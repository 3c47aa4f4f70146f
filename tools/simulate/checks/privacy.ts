import assert from 'node:assert/strict';
import type { Scene } from '../scene.ts';
import { type MakeCheck, PLAYERS_OF } from './check.ts';

/** Nothing that a deleted person typed or was called is sent again, exported or left in a table. No other data goes. */
export const checkPrivacy: MakeCheck = (scene) => {
  const { host, town } = scene;
  const banned = new Set<string>();
  const requireNone = (text: string, where: string): void => {
    const found = text.match(/[A-Za-z]+\d+q/g)?.find((word) => banned.has(word));
    assert(!found, `${found}, a word of someone who is deleted, is in ${where}.`);
  };
  let [wordsSought, soughtAt] = [0, 0];
  return {
    afterStep({ act, requests, writes }) {
      if (act?.name === 'button delete-me') {
        assert.deepEqual(host.query(PLAYERS_OF, act.person.id), [], 'A deleted person is still stored.');
        // A rule set that was saved belongs to its server.
        const ruleSets = JSON.stringify(host.query('SELECT definition FROM rule_sets'));
        for (const word of town.rename(act.person)) if (!ruleSets.includes(word)) banned.add(word);
      }
      for (const { method, path, body } of requests)
        requireNone(JSON.stringify(body ?? ''), `${method} ${path}`);
      for (const { message } of writes)
        for (const { filename, data } of message.attachments) requireNone(String(data), filename);
    },

    atRest() {
      assert.equal(
        host.query('SELECT 1 FROM preferences').length,
        town.servers.length,
        'A server lost its data.',
      );
      if (banned.size === wordsSought && soughtAt >= scene.restoredAt) return;
      [wordsSought, soughtAt] = [banned.size, scene.now];
      for (const table of tablesOf(scene))
        requireNone(JSON.stringify(host.query(`SELECT * FROM ${table}`)), table);
    },
  };
};

function tablesOf({ host }: Scene): string[] {
  return host
    .query<{ name: string }>("SELECT name FROM sqlite_schema WHERE type = 'table'")
    .map(({ name }) => name);
}
