// Loaded ahead of a measured bot, which has no setting for either of these.
import { DefaultRestOptions } from 'discord.js';
import { RateLimit } from '../../src/app/process/rate-limit.ts';

// discord.js's limit of 50 requests a second.
if (process.env.LIFT === 'requests') Object.assign(DefaultRestOptions, { globalRequestsPerSecond: Infinity });

// Throwdown's limits on one person, so that one person can be asked for thousands of times. They still do their work.
if (process.env.LIFT === 'people') {
  const { allows } = RateLimit.prototype;
  RateLimit.prototype.allows = function (key: string): boolean {
    const isUserId = /^\d+$/.test(key);
    return allows.call(this, key) || isUserId;
  };
}
