import { source } from 'axe-core';
import { expect } from 'vitest';

const SERIOUS = ['serious', 'critical'];
/** The themes differ in nothing but colour, so the other rules run once. */
const RULES_BY_THEME = { dark: { runOnly: ['color-contrast', 'link-in-text-block'] }, light: {} };

/** Fails on any serious finding of axe in the page as it stands, in the light theme and in the dark. */
export async function expectAccessible(page) {
  // Through the debugger, since the page's CSP allows no script to be added.
  await page.evaluate(source);
  for (const [colorScheme, rules] of Object.entries(RULES_BY_THEME)) {
    await page.emulateMedia({ colorScheme });
    await page.waitForSelector(`html[data-mantine-color-scheme="${colorScheme}"]`, { state: 'attached' });
    const { violations } = await page.evaluate((options) => axe.run(options), {
      ...rules,
      resultTypes: ['violations'],
    });
    const findings = violations
      .filter(({ impact }) => SERIOUS.includes(impact))
      .flatMap(({ id, nodes }) =>
        nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
      );
    expect(findings, `axe, in the ${colorScheme} theme`).toEqual([]);
  }
}
