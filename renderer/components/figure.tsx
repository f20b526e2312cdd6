import { Text } from '@mantine/core';
import classes from './figure.module.css';

interface FigureProps {
  value: string;
  unit: string | null;
  /** From `widestFraction`, so that the points of a right-aligned column line up. */
  fractionWidth?: number;
}

/** A number exactly as it is stored or sent. It is never rounded. */
export function Figure({ value, unit, fractionWidth = 0 }: FigureProps) {
  return (
    <span className={classes.figure}>
      <span data-padding={paddingOf(value, fractionWidth)}>{value}</span>{' '}
      <Text span c="dimmed" fw={400}>
        {unit}
      </Text>
    </span>
  );
}

export function widestFraction(values: (string | null)[]): number {
  return values.reduce((widest, value) => Math.max(widest, fractionOf(value ?? '').length), 0);
}

/** What the value's fraction lacks of its column's width. */
export function paddingOf(value: string, fractionWidth: number): string {
  return '.'.padEnd(fractionWidth, '0').slice(fractionOf(value).length, fractionWidth);
}

function fractionOf(value: string): string {
  return /\.\d+$/.exec(value)?.[0] ?? '';
}
