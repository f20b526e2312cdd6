import { eventIterator, oc } from '@orpc/contract';
import { z } from 'zod';
import { instantSchema } from './common.ts';

const countsSchema = z.object({
  exports: z.object({ read: z.int(), refused: z.int() }),
  results: z.object({ held: z.int(), queued: z.int(), delivered: z.int(), parked: z.int() }),
});
export type Counts = z.infer<typeof countsSchema>;

const connectionStatusSchema = z.object({
  kind: z.enum(['embedded', 'hosted']),
  url: z.string(),
  /** `refused` is a key, secret or address that a person must put right. */
  state: z.enum(['connecting', 'online', 'offline', 'refused']),
  message: z.string().nullable(),
  /** When orders and samples were last brought up to date. */
  mirroredAt: instantSchema.nullable(),
});
export type ConnectionStatus = z.infer<typeof connectionStatusSchema>;

const folderHealthSchema = z.object({
  state: z.enum(['starting', 'watching', 'unreachable']),
  message: z.string().nullable(),
  lastScanAt: instantSchema.nullable(),
  /** Whether it is only scanned, with no change events. Absent until the first scan. */
  polled: z.boolean().optional(),
  /** How many files its patterns or its age limit keep out. */
  ignoredCount: z.int().optional(),
  /** Files that were seen and are not read yet, such as one still being written. */
  waiting: z.array(z.object({ path: z.string(), reason: z.string() })),
});
export type FolderHealth = z.infer<typeof folderHealthSchema>;

/** Something that needs a person. */
export const alertSchema = z.object({
  kind: z.enum(['disk', 'connection', 'parked', 'flagged', 'outdated', 'folder', 'resending', 'backup']),
  /** The instrument or sample, where there can be several of a kind. */
  about: z.string(),
  /** How many results it stands for, where that is more than one. */
  count: z.int().optional(),
  message: z.string(),
});
export type Alert = z.infer<typeof alertSchema>;

const overviewSchema = z.object({
  version: z.string(),
  demo: z.boolean(),
  dataDir: z.string(),
  canPickFolder: z.boolean(),
  /** A lab whose results need no prep is not shown its screen. */
  usesPrep: z.boolean(),
  connection: connectionStatusSchema,
  counts: countsSchema,
  alerts: z.array(alertSchema),
  /** Those that have a folder. */
  instruments: z.array(z.object({ id: z.int(), name: z.string(), health: folderHealthSchema })),
});
export type Overview = z.infer<typeof overviewSchema>;

export const overviewContract = {
  get: oc.output(overviewSchema),
  /** Yields at once, and again whenever anything that a screen shows may have changed. */
  changes: oc.output(eventIterator(z.object({ at: instantSchema }))),
  /** Refreshes orders, scans every folder and retries the outbox, without waiting for their timers. */
  syncNow: oc.output(z.void()),
};
