import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { read, utils } from 'xlsx';
import { connect } from '../../main/data-folder/sqlite.ts';
import { version as appVersion } from '../../package.json';
import { factsOf, rowsOf, setUp, VIAL_HEADINGS } from './support.ts';

const [A, B] = ['Analyst A', 'Analyst B'];
const DELIVERED = { state: 'delivered' };
const APPROVE = { kind: 'approve' };

const decisionsOf = (trace) => rowsOf(trace, 'Decisions')?.map(([, who, what]) => `${who}: ${what}`);

describe('the trace of a number', () => {
  it('leads to its cell, factors, settings, approvers and read-back, as they were when it was sent', async () => {
    const { bench, instrument, id } = await setUp({ basis: 'vial', volume: '40', release: 'two-person' });
    for (const name of [A, B]) await bench.addAnalyst(name);
    instrument.write('run.csv', [`${id},CBD,3,ug/mL,,,20`, `${id},THCA,50,ug/mL,,,20`], VIAL_HEADINGS);
    const bytes = readFileSync(join(instrument.folder, 'run.csv'));
    const held = await bench.held('missing-prep');
    const enterMass = (result, mass) =>
      bench.decide(result, { kind: 'enter-prep', injectionId: held.injections[0].id, prep: { mass } });
    const release = async (result) => bench.approve(await bench.approve(result, A), B);
    const trace = (query) => bench.ui.trace.get({ id: held.id, about: 'thca', ...query });

    await release(await enterMass(held, '0.25'));
    const sent = await bench.result(DELIVERED);
    const first = await trace();
    // 50 × 40 × 20 ÷ 0.25 is 160,000 µg/g.
    expect(factsOf(first, 'THCa')).toMatchObject({
      Value: '16 % · Quantified',
      'The LIMS returned': expect.stringMatching(/^16 % · Same · read 20/),
    });
    expect(factsOf(first, 'Reading of THCA')).toMatchObject({
      'File and cell': 'run.csv, C3',
      'In the file': '50 ug/mL',
      Mass: '0.25 g · Typed in review',
      Volume: '40 mL · From the instrument’s settings',
      Dilution: '20 · From the file',
    });
    expect(rowsOf(first, 'Reading of CBD')).toBeUndefined();
    expect(factsOf(first, 'Release')).toMatchObject({
      'Approved by': expect.stringMatching(
        /^Analyst A, 20.*for this approval\)\nAnalyst B, .*last set by Analyst A\)$/,
      ),
      Settings: expect.stringMatching(/^Version 1, /),
      'Calculated by': `Assay Bridge ${appVersion}`,
    });
    expect(decisionsOf(first)).toEqual(['Analyst A: Entered mass 0.25']);

    await instrument.change({ name: 'HPLC 9', volume: '10' });
    await bench.ui.analysts.retire({ analyst: A, name: B });
    await bench.addAnalyst(B);
    const changed = await enterMass(sent, '0.5');
    expect(factsOf(await trace(), 'Release')).toMatchObject({ Version: 'As it stands now: not released' });
    await release(changed);
    await bench.result(DELIVERED);
    await bench.restart();

    const second = await trace();
    expect(factsOf(second, 'THCa').Value).toBe('2 % · Quantified');
    expect(factsOf(second, 'Release').Settings).toMatch(/^Version 2, /);
    expect(second.versions.map(({ label }) => label.split(': ')[1])).toEqual([
      'delivered',
      'sent, and since superseded',
    ]);

    const again = await trace({ version: first.version });
    for (const title of ['THCa', 'Reading', 'Decisions', 'Settings of'])
      expect(rowsOf(again, title)).toEqual(rowsOf(first, title));
    expect({ ...factsOf(again, 'Release'), Version: '' }).toEqual({
      ...factsOf(first, 'Release'),
      Version: '',
    });
    expect(factsOf(again, 'Settings of')).toMatchObject({ name: 'HPLC 1', volume: '40' });
    const hash = createHash('sha256').update(bytes).digest('hex');
    expect(again).toMatchObject({ warning: null, files: [{ kind: 'Export', path: 'run.csv', hash }] });
  });

  it('leads from a total to the readings of its parts, and keeps a corrected one with its original', async () => {
    const { bench, instrument, id } = await setUp({ release: 'review' });
    instrument.write('run.csv', [`${id},THCA,2,%`, `${id},d9-THC,1,%`, `${id},CBN,0.3,%`, `${id},CBG,0.4,%`]);
    let result = await bench.held('needs-approval');
    const [thca, , cbn, cbg] = result.lines.map(({ key }) => key);
    for (const decision of [
      { kind: 'leave-out', readingKeys: [cbg], reason: 'Undone below' },
      { kind: 'reopen' },
      { kind: 'correct', readingKey: thca, value: '30', reason: 'Replaced below' },
      { kind: 'correct', readingKey: thca, value: '20', reason: 'Reintegrated' },
      { kind: 'leave-out', readingKeys: [cbn], reason: 'Carry-over' },
      APPROVE,
    ])
      result = await bench.decide(result, decision);

    const trace = await bench.ui.trace.get({ id: result.id, about: 'total_thc' });
    // 1 + 0.877 × 20
    expect(factsOf(trace, 'Total THC').Value).toBe('18.54 % · Quantified · not sent itself');
    expect(factsOf(trace, 'Reading of THCA')).toMatchObject({
      'In the file': '2 %',
      Correction: 'Corrected to 20 % by Analyst A: Reintegrated',
    });
    expect(factsOf(trace, 'Reading of d9-THC')['File and cell']).toBe('run.csv, C3');
    expect(decisionsOf(trace)).toEqual([
      expect.stringContaining('Reintegrated'),
      'Analyst A: Left out CBN: Carry-over',
    ]);
    expect(factsOf(trace, 'Release')['Approved by']).toContain('name typed, without a PIN');
  });

  it('keeps the limits that it was judged by, and the prep sheet that gave its mass', async () => {
    const { bench, instrument, id } = await setUp({ basis: 'vial', actionLimits: true });
    const saveLimit = (version, limit) => {
      const table = {
        name: 'House',
        category: 'cannabinoids',
        limits: [{ analyte: 'thca', limit, unit: '%' }],
      };
      return bench.ui.limits.save({ analyst: A, version, limits: { tables: [table] } });
    };
    const sheet = `Sample,Mass (g)\n${id},0.25\n`;
    await saveLimit(0, '30');
    instrument.write('run.csv', [`${id},THCA,50,ug/mL,,40,20`], VIAL_HEADINGS);
    await bench.held('missing-prep');
    await bench.ui.prep.import({
      analyst: A,
      file: new File([sheet], 'prep.csv'),
      categories: ['cannabinoids'],
    });
    const sent = await bench.result(DELIVERED);
    await saveLimit(1, '10');

    const { versions } = await bench.ui.trace.get({ id: sent.id });
    const query = { id: sent.id, version: versions.at(-1).version };
    const trace = await bench.ui.trace.get({ ...query, about: 'thca' });
    expect(factsOf(trace, 'THCa')['Action limit']).toMatch(/^Pass\. .*limit of 30 %/);
    expect(factsOf(trace, 'Release')['Action limits']).toBe('Version 1: House\nStatus: passed');
    expect(factsOf(trace, 'Table of limits')['Limit of thca']).toBe('30 %');
    expect(factsOf(trace, 'Reading').Mass).toMatch(/^0\.25 g · From a prep sheet: prep\.csv, [AB]2$/);
    const { hash } = trace.files.find(({ kind }) => kind === 'Prep sheet');
    expect(await (await bench.ui.trace.file({ ...query, hash })).text()).toBe(sheet);
  });

  it('names who typed its prep, also where that was on another sample', async () => {
    const { lims, bench, instrument, id } = await setUp({ basis: 'vial' });
    const other = await lims.order();
    instrument.write('run.csv', [`${id},THCA,50,ug/mL,,40,20`], VIAL_HEADINGS);
    const held = await bench.held('missing-prep');
    const prep = { kind: 'enter-prep', injectionId: held.injections[0].id, prep: { mass: '0.25' } };
    const moved = await bench.decide(await bench.decide(held, prep, B), {
      kind: 'assign-sample',
      sampleId: other.id,
    });
    expect(decisionsOf(await bench.ui.trace.get({ id: moved.id }))).toEqual([
      'Analyst B: Entered mass 0.25',
      `Analyst A: Assigned "${id}" to sample ${other.id}`,
    ]);
  });
});

describe('the read-back', () => {
  it('is in the unit that the LIMS answered in, and shows a submission that the LIMS lost', async () => {
    const { lims, bench, instrument, id } = await setUp({ reportUnit: 'mg/g' }, { limsFollows: 'fixed' });
    lims.onSubmit = (forward) =>
      lims.submissions.length === 1 ? Response.json({ success: true }) : forward();
    instrument.write('run.csv', [`${id},THCA,205,mg/g`]);
    const trace = await bench.ui.trace.get({ id: (await bench.result(DELIVERED)).id });
    expect(rowsOf(trace, 'Read-back').map((row) => row.slice(2))).toEqual([
      ['205 mg/g', '', 'Missing'],
      ['205 mg/g', '20.5 %', 'Same'],
    ]);
    expect(factsOf(trace, 'Release')['Approved by']).toBe('No one: it was released automatically');
  });

  it('shows a value that came back changed', async () => {
    const { lims, bench, instrument, id } = await setUp({}, { readBack: 'report' });
    lims.onSubmit = async (_forward, { categories: { cannabinoids } }) =>
      Response.json(
        await lims.submit(id, {
          cannabinoids: { ...cannabinoids, compounds: [{ name: 'thca', value: '21' }] },
        }),
      );
    instrument.write('run.csv', [`${id},THCA,20.5,%`]);
    const trace = await bench.ui.trace.get({ id: (await bench.result({ state: 'parked' })).id });
    expect(rowsOf(trace, 'Read-back')[0].slice(2)).toEqual(['20.5 %', '21 %', 'Differs']);
  });
});

describe('what an assessor is given', () => {
  it('is the file that was read, and never a damaged copy or a record that was edited', async () => {
    const { bench, instrument, id } = await setUp();
    instrument.write('run.csv', [`${id},THCA,20.5,%`]);
    const sent = await bench.result(DELIVERED);
    instrument.write('run.csv', [`${id},THCA,21.5,%`]);
    await bench.held('revised');
    const { versions, files } = await bench.ui.trace.get({ id: sent.id });
    const query = { id: sent.id, version: versions[1].version };
    const [{ hash }] = (await bench.ui.trace.get(query)).files;

    const file = await bench.ui.trace.file({ ...query, hash });
    expect([file.name, await file.text()]).toEqual([
      'run.csv',
      `Sample,Analyte,Result,Unit\n${id},THCA,20.5,%\n`,
    ]);
    await expect(bench.ui.trace.file({ ...query, hash: files[1].hash })).rejects.toThrow(
      'does not come from',
    );
    await expect(bench.ui.trace.get({ id: sent.id, version: 99 })).rejects.toThrow('no such version');

    const report = async () => (await bench.ui.trace.report({ ...query, format: 'html' })).text();
    expect(await report()).toContain('Matches its hash');
    expect(await report()).not.toContain('Do not rely');
    writeFileSync(join(bench.dataDir, 'archive', hash), 'other bytes');
    const database = connect(join(bench.dataDir, 'bridge.sqlite'));
    database.function('edited', (packed) =>
      deflateSync(inflateSync(packed).toString().replaceAll('"20.5"', '"20.6"')),
    );
    database.exec('UPDATE release_records SET packed_record = edited(packed_record)');
    database.close();
    await expect(bench.ui.trace.file({ ...query, hash })).rejects.toThrow('damaged');
    expect(await report()).toMatch(/Do not rely on this trace.*is damaged/s);
  });

  it('keeps text as text, in the page and in the workbook', async () => {
    const { bench, instrument, id } = await setUp({ release: 'review' });
    instrument.write('run.csv', [`${id},THCA,20.123456789,%`, `${id},CBN,0.3,%`]);
    const held = await bench.held('needs-approval');
    const leaveOut = {
      kind: 'leave-out',
      readingKeys: [held.lines[1].key],
      reason: '<script>alert(1)</script>',
    };
    await bench.decide(await bench.decide(held, leaveOut, '=1+1'), APPROVE);

    const page = await bench.ui.trace.report({ id: held.id, format: 'html' });
    expect(page.name).toBe(`trace-${id}-Cannabinoids-v1.html`);
    expect(await page.text()).toContain('&lt;script&gt;alert(1)');
    expect(await page.text()).not.toMatch(/<script|<link|src=/);

    const workbook = await bench.ui.trace.report({ id: held.id, format: 'xlsx' });
    const { Sheets } = read(await workbook.arrayBuffer());
    expect(Sheets['Decisions in force'].B2).toMatchObject({ t: 's', v: '=1+1' });
    expect(utils.sheet_to_json(Sheets.Readings)[0]).toMatchObject({ Cell: 'C2', Gives: '20.123456789 %' });
  });
});
