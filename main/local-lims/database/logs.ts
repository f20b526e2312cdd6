import type { Database } from '../../data-folder/sqlite.ts';
import { insert } from './rows.ts';

/** Who makes a change, and when. */
export interface Stamp {
  userId: number;
  userName: string;
  time: string;
}

/** An order, or with `sampleNumber` one of its samples. */
export interface Subject {
  orderNumber: number;
  sampleNumber?: number;
}

interface LogEntry {
  user_name: string;
  user_id: number;
  log_time: string;
  message: string;
}

export function addLog(database: Database, subject: Subject, message: string, stamp: Stamp): void {
  insert(database, 'logs', {
    order_number: subject.orderNumber,
    sample_number: subject.sampleNumber ?? null,
    user_id: stamp.userId,
    user_name: stamp.userName,
    log_time: stamp.time,
    message,
  });
}

export function logsOf(database: Database, { orderNumber, sampleNumber }: Subject): LogEntry[] {
  return database
    .prepare<[number, number | null], LogEntry>(
      `SELECT user_name, user_id, log_time, message FROM logs
       WHERE order_number = ? AND sample_number IS ? ORDER BY id`,
    )
    .all(orderNumber, sampleNumber ?? null);
}
