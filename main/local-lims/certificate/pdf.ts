import { buffer } from 'node:stream/consumers';
import { parseLimsTime } from '../../../shared/lims/timestamps.ts';
import { type Certificate, certificateOf, type Signatory } from './model.ts';
import { loadFonts } from './pdf/fonts.ts';
import { drawFront } from './pdf/front.ts';
import { drawMargins, drawQrCode } from './pdf/margins.ts';
import { createSheet, grid, paragraph, type Sheet, type Text } from './pdf/sheet.ts';
import { drawSection } from './pdf/table.ts';
import { PAGE, STYLES } from './pdf/theme.ts';
import { createTypesetter, MISSING_CHARACTER } from './pdf/typesetter.ts';
import type { CertificateSource } from './source.ts';

const MISSING_CHARACTER_NOTE = `${MISSING_CHARACTER} stands for a character that this document's font lacks. The page at the address below shows it.`;

export async function renderCertificate(source: CertificateSource): Promise<Uint8Array> {
  const certificate = certificateOf(source);
  const [{ default: PDFDocument }, { default: qrCode }, fonts] = await Promise.all([
    import('pdfkit'),
    import('qrcode'),
    loadFonts(),
  ]);
  const document = new PDFDocument({
    size: [PAGE.width, PAGE.height],
    margin: 0,
    bufferPages: true,
    lang: 'en',
    displayTitle: true,
    info: {
      Title: `Certificate of Analysis ${certificate.sampleId}`,
      Author: certificate.lab.name,
      Creator: 'Assay Bridge',
      CreationDate: parseLimsTime(source.reportedAt) ?? new Date(),
    },
  });
  const typesetter = createTypesetter(document, fonts);
  const sheet = createSheet(document, typesetter);

  drawQrCode(document, qrCode.create(certificate.publicUrl).modules, certificate.publicUrl);
  drawFront(sheet, certificate);
  for (const section of certificate.sections) drawSection(sheet, typesetter, section);
  drawClosing(sheet, certificate);
  if (typesetter.lackedCharacters()) sheet.add(paragraph(MISSING_CHARACTER_NOTE, STYLES.small));
  drawMargins(document, typesetter, certificate);

  document.end();
  return buffer(document);
}

function drawClosing(sheet: Sheet, { signatories, legend }: Certificate): void {
  const bands = [
    ...grid(signatories.map(signatoryTexts), 3, { padding: 6 }),
    paragraph(legend, STYLES.small),
  ];
  sheet.skip(12);
  sheet.keepTogether(bands);
  for (const band of bands) sheet.add(band);
}

function signatoryTexts({ name, title, tests }: Signatory): Text[] {
  return [
    ['Signatory', STYLES.small],
    [name, STYLES.strong],
    [title, STYLES.body],
    [tests, STYLES.small],
  ];
}
