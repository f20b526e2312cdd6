import type { z } from 'zod';

export const MOST_FAULTS_NAMED = 5;

/** What is wrong with a file that a person edits, field by field. */
export function describeIssues(issues: readonly z.core.$ZodIssue[]): string {
  return issues.slice(0, MOST_FAULTS_NAMED).map(describeIssue).join(' ');
}

export function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path
    .map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`))
    .join('')
    .slice(1);
  const missing = 'input' in issue && issue.input === undefined;
  return `${field || 'The file'}: ${missing ? 'is required' : issue.message}.`;
}
