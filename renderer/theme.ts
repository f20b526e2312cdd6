import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  primaryColor: 'indigo',
  primaryShade: { light: 8, dark: 7 },
  defaultRadius: 6,
  cursorType: 'pointer',
  respectReducedMotion: true,
  fontFamily: '"Segoe UI", -apple-system, BlinkMacSystemFont, Roboto, "Liberation Sans", Arial, sans-serif',
  fontSizes: { xs: '0.75rem', sm: '0.8125rem', md: '0.8125rem', lg: '0.9375rem', xl: '1.125rem' },
  headings: {
    fontWeight: '600',
    sizes: { h1: { fontSize: '1rem' }, h2: { fontSize: '1rem' }, h3: { fontSize: '0.8125rem' } },
  },
  components: {
    Alert: { defaultProps: { p: 'sm' } },
    Drawer: { defaultProps: { position: 'right', closeButtonProps: { 'aria-label': 'Close' } } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' }, closeOnClickOutside: false } },
    Notification: { defaultProps: { withBorder: true, closeButtonProps: { 'aria-label': 'Dismiss' } } },
    SegmentedControl: { defaultProps: { withItemsBorders: false } },
    Select: { defaultProps: { allowDeselect: false, checkIconPosition: 'right' } },
    Table: { defaultProps: { verticalSpacing: 5, tabularNums: true } },
  },
});

/** Mantine's own dimmed, error and alert text is too faint to read at this size. */
export const cssVariables: CSSVariablesResolver = ({ colors }) => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5f6771',
    '--mantine-color-error': colors.red[9],
    '--mantine-color-placeholder': '#747c85',
    '--mantine-color-red-light-color': '#b32424',
    '--mantine-color-teal-light-color': '#066a4c',
    '--mantine-color-yellow-light-color': '#8f4700',
    '--app-border': colors.gray[3],
    '--app-surface': colors.gray[0],
    '--app-warning': '#a85400',
  },
  dark: {
    '--mantine-color-text': '#e2e2e2',
    '--mantine-color-dimmed': '#a3a3a3',
    '--mantine-color-error': colors.red[4],
    '--mantine-color-placeholder': '#949494',
    '--app-border': colors.dark[5],
    '--app-surface': colors.dark[8],
    '--app-warning': colors.yellow[5],
  },
});
