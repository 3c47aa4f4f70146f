import type { Player } from '../../match/game.ts';
import type { Settle } from '../../settle/settle.ts';
import { clockIds } from '../clock-ids.ts';
import type { Connection } from '../connection.ts';
import type { Subject, SubjectRecords } from '../subject.ts';
import type { OutdatedStore } from './outdated.ts';
import { personalText, personalTextStore, personColumns, typedText } from './personal-text.ts';
import { playerStore } from './players.ts';
import type { RuleSetStore } from './rule-sets.ts';

type Row = Pick<Settle, 'id' | 'server' | 'channel' | 'purpose'> & {
  starter: number;
  rules: string;
  play: string;
};

const KEPT_MS = 24 * 60 * 60_000;

export const settleSubject = (id: number): Subject => `settle:${id}`;

export const SETTLE_RECORDS: SubjectRecords = {
  table: 'settles',
  parts: { settlers: 'settle' },
  text: { kind: 'purpose', author: 'starter' },
  hasRules: true,
  ofPlayer: ['id IN (SELECT settle FROM settlers WHERE player = @key)'],
  spent: `ended_at <= @key - ${KEPT_MS}`,
  exported: {
    settles: `
      SELECT id, channel, rules, starter = @player AS is_starter, ${personalText('@player', 'purpose', 'id')} AS purpose,
        (SELECT json_group_array(value) FROM json_tree(play) WHERE path LIKE '%.throws'
          AND key = cast(cast(@player AS INTEGER) AS TEXT)) AS your_throws, play ->> '$.ending.loser' IS @player AS has_lost
      FROM settles WHERE id IN (SELECT settle FROM settlers WHERE player = @player)`,
  },
};

export function settleStore(db: Connection, outdated: OutdatedStore, ruleSets: RuleSetStore) {
  const [texts, players, newId] = [personalTextStore(db), playerStore(db), clockIds(db, 'settles')];
  const find = db.row<[number], Row>(`
    SELECT id, server, channel, starter, ${typedText('starter', 'purpose', 'settles.id')} AS purpose, rules, play
    FROM settles WHERE id = ?`);
  const people = db.rows<[number], Player>(
    `SELECT player AS id, ${personColumns('settlers.player')} FROM settlers WHERE settle = ?`,
  );
  const insert = db.run(
    'INSERT INTO settles (id, server, channel, starter, rules, play) VALUES (?, ?, ?, ?, ?, ?)',
  );
  const join = db.run<[settle: number, player: number]>('INSERT OR IGNORE INTO settlers VALUES (?, ?)');
  const save = db.run('UPDATE settles SET play = ?, ended_at = ? WHERE id = ?');

  return {
    find(id: number): Settle | undefined {
      const row = find(id);
      return (
        row && {
          ...row,
          starter: players.get(row.starter),
          rules: ruleSets.get(row.rules),
          people: people(id),
          play: JSON.parse(row.play),
        }
      );
    },
    insert(settle: Omit<Settle, 'id' | 'people'>, now: number): Settle {
      const { server, channel, starter, rules, play, purpose } = settle;
      const id = newId(now);
      insert(id, server, channel, starter.id, rules.id, JSON.stringify(play));
      join(id, starter.id);
      texts.put(starter.id, 'purpose', purpose, id);
      return { ...settle, id, people: [starter] };
    },
    join,
    unfinishedOf: db.values<[player: number], number>(
      'SELECT id FROM settlers CROSS JOIN settles ON id = settle WHERE player = ? AND ended_at IS NULL',
    ),
    save({ id, play }: Settle, now: number): void {
      save(JSON.stringify(play), play.ending && now, id);
      outdated.mark(settleSubject(id));
    },
  };
}
