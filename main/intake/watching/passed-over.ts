// Only what is known not to be an export is listed. Anything else is read, and at worst refused in
// plain sight, whereas an export that is passed over would be lost without a word.

const TEMPORARY = 'tmp temp part partial crdownload filepart swp bak lock lck laccdb ldb';
const SYSTEM = 'lnk url ini exe dll sys';
const RAW_DATA =
  'ch uv ms reg bin dx rx amx pmx sqx acaml macaml lcd gcd qgd raw wiff wiff2 scan rst imexp pcrd amxd';
const METHODS = 'mth meth lcm gcm qgm lcb gcb qgb lcr gcr qgr lsr dam dab qmf tun';
const PICTURES = 'png jpg jpeg gif bmp tif tiff wmf emf svg ico pdf xps';

const FILE_ENDINGS = new Set([TEMPORARY, SYSTEM, RAW_DATA, METHODS, PICTURES].join(' ').split(' '));
const FILE_NAMES = new Set(['thumbs.db', 'ehthumbs.db']);

const FOLDER_ENDINGS = new Set(['m', 'raw']);
const FOLDER_NAMES = new Set([
  'acqdata',
  '$recycle.bin',
  'system volume information',
  'lost+found',
  '__macosx',
  '#recycle',
  '#snapshot',
  '@eadir',
]);

/** What Agilent's software keeps in a `.D` folder beside the report. Elsewhere these may be exports. */
const RUN_RECORD_ENDINGS = new Set(['log', 'mac', 'res', 'xsd', 'drvml']);
const RUN_RECORD_NAMES = new Set([
  'acq.txt',
  'acqmeth.txt',
  'audit.txt',
  'fileinfo.txt',
  'runstart.txt',
  'sample.xml',
  'sample.xml.bac',
]);

export function isPassedOverFolder(folderName: string): boolean {
  const name = folderName.toLowerCase();
  return name.startsWith('.') || FOLDER_NAMES.has(name) || FOLDER_ENDINGS.has(endingOf(name));
}

export function isPassedOverFile(fileName: string, parentName: string): boolean {
  const name = fileName.toLowerCase();
  const ending = endingOf(name);
  if (name.startsWith('.') || name.startsWith('~$') || name.endsWith('~')) return true;
  if (FILE_NAMES.has(name) || FILE_ENDINGS.has(ending)) return true;
  const isLikeRunRecord = RUN_RECORD_NAMES.has(name) || RUN_RECORD_ENDINGS.has(ending);
  return isLikeRunRecord && endingOf(parentName.toLowerCase()) === 'd';
}

function endingOf(name: string): string {
  const dot = name.lastIndexOf('.');
  return dot === -1 ? '' : name.slice(dot + 1);
}
