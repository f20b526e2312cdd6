import { TEMPLATE_HEADINGS } from '../../shared/prep-sheets.ts';
import { widthsToFit, xlsxFile } from '../spreadsheets/xlsx.ts';

export function blankTemplate(): Promise<File> {
  const rows = [TEMPLATE_HEADINGS];
  return xlsxFile('prep-sheet.xlsx', [{ name: 'Prep', rows, widths: widthsToFit(rows, { narrowest: 18 }) }]);
}
