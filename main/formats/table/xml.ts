import sax from 'sax';
import { UserError } from '../../basics/errors.ts';
import { createSizeGuard } from './cells.ts';
import { CutShortError } from './cut-short.ts';

/** Names are in lower case. Text between tags is not kept. */
export interface XmlElement {
  name: string;
  attributes: Map<string, string>;
  children: XmlElement[];
}

const SNIFFED_CHARACTERS = 4096;

/** The first element's name, in lower case, without parsing the rest. */
export function rootNameOf(text: string | undefined): string | undefined {
  const head = text?.slice(0, SNIFFED_CHARACTERS).trimStart();
  return head?.startsWith('<') ? /<([a-z][\w.:-]*)/i.exec(head)?.[1]?.toLowerCase() : undefined;
}

/** Returns the document, whose child is the root. Entities that a file defines itself are never expanded. */
export function parseXml(text: string): XmlElement {
  const document: XmlElement = { name: '', attributes: new Map(), children: [] };
  const open = [document];
  const checkSize = createSizeGuard();
  const parser = sax.parser(true);

  parser.ondoctype = () => {
    throw new UserError('The XML has a DOCTYPE, which no instrument writes. Export it again.');
  };
  parser.onerror = ({ message }) => {
    const [cause] = message.split('\n');
    throw new UserError(`The XML is damaged in line ${parser.line + 1} (${cause}). Export it again.`);
  };
  parser.onopentag = (tag) => {
    const element: XmlElement = { name: tag.name.toLowerCase(), attributes: new Map(), children: [] };
    for (const [name, value] of Object.entries(tag.attributes)) {
      if (typeof value === 'string') element.attributes.set(name.toLowerCase(), value);
    }
    checkSize(element.attributes.size);
    open.at(-1)?.children.push(element);
    open.push(element);
  };
  parser.onclosetag = () => open.pop();

  parser.write(text.trimStart());
  if (open.length > 1 || document.children.length === 0) {
    throw new CutShortError('The XML stops before its closing tag, so it is cut short. Export it again.');
  }
  parser.close();
  return document;
}

/** The elements that a path of names leads to. */
export function elementsAt(parent: XmlElement, ...path: string[]): XmlElement[] {
  return path.reduce(
    (found, name) => found.flatMap(({ children }) => children.filter((child) => child.name === name)),
    [parent],
  );
}
