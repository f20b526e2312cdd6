import { z } from 'zod';

export const pinSchema = z.string().regex(/^\d{4,12}$/, 'A PIN has 4 to 12 digits');

/** How a call showed who made it: a typed name alone, an earlier sign-in, or a PIN entered for that call. */
const proofSchema = z.enum(['name', 'sign-in', 'pin']);
export type Proof = z.infer<typeof proofSchema>;

export const approvalSchema = z.object({
  name: z.string(),
  at: z.string(),
  proof: proofSchema,
  /** Who last set the approver's PIN, if it was someone else. */
  pinSetBy: z.string().nullable(),
});
export type Approval = z.infer<typeof approvalSchema>;

/** The header in which the page sends its sign-in. */
export const SIGN_IN_HEADER = 'x-assay-bridge-sign-in';

/** What the engine asks for before it takes a call. The page supplies it, and makes the call again. */
export const challengeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('sign-in'), name: z.string() }),
  z.object({
    kind: z.literal('consent'),
    change: z.string(),
    /** How many analysts must agree in all. */
    needed: z.int(),
    agreed: z.array(z.string()),
    /** Those who still can. */
    others: z.array(z.string()),
  }),
]);
export type Challenge = z.infer<typeof challengeSchema>;

/** Names that differ only in case, spacing or characters that do not show are one person's. */
export function foldAnalyst(name: string): string {
  return name
    .normalize('NFKC')
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu, '')
    .replace(/ +/g, ' ')
    .trim()
    .toLowerCase();
}
