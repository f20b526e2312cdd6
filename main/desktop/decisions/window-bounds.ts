import type { Rectangle } from 'electron';

const FIRST_SIZE = { width: 1280, height: 800 };

/** Where the window goes: as it was left, but wholly on a display that is still there. `main` takes a new one. */
export function placeWindow(saved: Rectangle | undefined, main: Rectangle, displays: Rectangle[]): Rectangle {
  const home = saved && mostCovered(displays, saved);
  const area = home ?? main;
  const width = Math.min((saved ?? FIRST_SIZE).width, area.width);
  const height = Math.min((saved ?? FIRST_SIZE).height, area.height);
  const room = { x: area.width - width, y: area.height - height };
  const offset = (axis: 'x' | 'y') =>
    home ? Math.max(0, Math.min(saved[axis] - area[axis], room[axis])) : Math.floor(room[axis] / 2);
  return { x: area.x + offset('x'), y: area.y + offset('y'), width, height };
}

function mostCovered(displays: Rectangle[], window: Rectangle): Rectangle | undefined {
  const [best] = displays.toSorted((a, b) => overlap(b, window) - overlap(a, window));
  return best && overlap(best, window) > 0 ? best : undefined;
}

function overlap(a: Rectangle, b: Rectangle): number {
  const width = Math.min(a.x + a.width, b.x + b.width) - Math.max(a.x, b.x);
  const height = Math.min(a.y + a.height, b.y + b.height) - Math.max(a.y, b.y);
  return Math.max(0, width) * Math.max(0, height);
}
