import { expect, test } from 'vitest';
import { randomThrow } from '../../src/opponents/random.ts';
import { Reader } from '../../src/opponents/reader/reader.ts';
import { CLASSIC } from '../../src/rules/built-in.ts';
import { SeededRandom } from '../../tools/reader/seeded-random.ts';
import { FIFTEEN, WELL } from './rule-sets.ts';

test.each([CLASSIC, WELL, FIFTEEN])(
  'in $id, storing it every round changes nothing and takes under 8 KB',
  (rules) => {
    const random = new SeededRandom(1);
    const kept = new Reader(rules, null);
    let memory = kept.toMemory();
    for (let round = 0; round < 1200; round++) {
      // A database hands back bytes at any offset.
      const restored = new Reader(rules, Buffer.concat([Buffer.of(0), memory]).subarray(1));
      expect(restored.mix()).toEqual(kept.mix());
      const person = round % 3 === 0 ? (rules.throws[0]?.id ?? '') : randomThrow(rules, random);
      const own = kept.choose(random);
      for (const reader of [kept, restored]) {
        reader.observe(person, own);
        if (round % 97 === 0) reader.startGame();
      }
      memory = restored.toMemory();
    }
    expect(memory).toEqual(kept.toMemory());
    expect(memory.length).toBeLessThan(8192);
  },
);

test('choosing, and starting games without playing, leave the memory as it was', () => {
  const reader = new Reader(CLASSIC, null);
  reader.observe('rock', 'paper');
  reader.startGame();
  const before = reader.toMemory();
  reader.choose(new SeededRandom(1));
  reader.startGame();
  expect(reader.toMemory()).toEqual(before);
});

test('the stored layout is fixed', () => {
  const reader = new Reader(CLASSIC, null);
  reader.observe('scissors', 'paper');
  reader.startGame();
  const memory = reader.toMemory();
  expect([...memory.subarray(0, 8)]).toEqual([1, 3, 2, 0, 1, 0, 0, 0]);
  expect([...memory.subarray(16, 18)]).toEqual([0x21, 0xff]);
  // A change of model that moves this needs a new version, and a way to read this one.
  expect(memory.length).toBe(6662);
});

test('a memory that does not fit is refused, with the reason', () => {
  const memory = new Reader(CLASSIC, null).toMemory();
  expect(() => new Reader(WELL, memory)).toThrow('is for 3 throws, not 4');
  expect(() => new Reader(CLASSIC, memory.with(0, 9))).toThrow('has format 9');
  expect(() => new Reader(CLASSIC, memory.subarray(0, 100))).toThrow('wrong length');
  expect(() => new Reader(CLASSIC, new Uint8Array())).toThrow('cut short');
});
