import { expect, it } from 'vitest';
import { openBrowser } from '../support/browser.ts';
import {
  button,
  expectText,
  giveReason,
  goTo,
  openLab,
  openResult,
  SAMPLE_HEADINGS,
  signIn,
  writeTable,
} from './steps.ts';

it('publishes a sample once its flagged result is settled, and warns when it is then rejected', async (context) => {
  const page = await openBrowser(context);
  const { lims, folder } = await openLab(page, { basis: 'sample' });
  const [id] = lims.sampleIds;
  const inLims = async () => (await lims.api.get(`/v0/labs/sample/${id}`)).body.sample;
  const drawer = page.getByRole('dialog', { name: `Sample ${id}`, exact: true });
  const dialog = page.getByRole('dialog', { name: `Publish sample ${id}` });
  async function askToPublish() {
    await goTo(page, 'Orders');
    await page.getByRole('link', { name: id, exact: true }).click();
    await button(drawer, 'Publish…').click();
  }

  writeTable(folder, 'run.csv', [SAMPLE_HEADINGS, `${id},THCA,20.5,%`]);
  await signIn(page, 'Analyst A');
  await expect.poll(() => lims.potencyOf(id)).toEqual({ thca: 20.5 });
  writeTable(folder, 'rerun.csv', [SAMPLE_HEADINGS, `${id},THCA,22.5,%`]);
  await expectText(page.getByRole('alert', { name: 'In the LIMS, and in doubt' }), id);

  await askToPublish();
  await expectText(dialog, 'Cannabinoids from HPLC 1 was sent, and is now flagged: Several injections.');
  expect(await button(dialog, 'Publish').isDisabled()).toBe(true);
  await page.keyboard.press('Escape');
  await dialog.waitFor({ state: 'detached' });
  await drawer.getByRole('link', { name: 'Open in Review' }).click();
  await button(openResult(page), 'Reject…').click();
  const resultUrl = page.url();
  await giveReason(page, 'Vials were mixed up', 'Reject');
  await expect.poll(() => lims.potencyOf(id)).toEqual({});

  writeTable(folder, 'retest.csv', [SAMPLE_HEADINGS, `${id},THCA,21.5,%`]);
  await expect.poll(() => lims.potencyOf(id)).toEqual({ thca: 21.5 });
  const coa = new File(['%PDF-1.4\n%%EOF\n'], 'signed.pdf', { type: 'application/pdf' });
  await lims.api.post(`/v0/labs/sample/${id}/coa`, { coa });
  await askToPublish();
  await expectText(dialog.getByRole('table', { name: 'Cannabinoids' }), '21.5');
  expect(await button(dialog, 'Publish').isDisabled()).toBe(true);
  await dialog.getByRole('radio', { name: /^Keep it/ }).check();
  expect((await inLims()).has_lab_data).toBe(false);

  await button(dialog, 'Publish').click();
  await expectText(drawer.getByRole('region', { name: 'Published' }), '21.5');
  expect(await inLims()).toMatchObject({ has_lab_data: true, coa: { filename: 'signed.pdf' } });

  await page.goto(resultUrl);
  await expectText(openResult(page).getByRole('status'), 'Published');
  await button(openResult(page), 'Reject…').click();
  await expectText(page.getByRole('dialog'), 'This test is published');
  await giveReason(page, 'Wrong standard', 'Reject');
  await expectText(page.getByRole('alert', { name: 'Published, and since changed' }), id);
  await expectText(openResult(page).getByRole('note'), 'The client keeps that certificate');
});
