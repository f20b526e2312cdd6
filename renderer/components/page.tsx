import { Group, Stack, Text, Title } from '@mantine/core';
import { useDocumentTitle } from '@mantine/hooks';
import { type ReactNode, useId } from 'react';
import classes from './page.module.css';

interface PageProps {
  title: string;
  /** Beside the title: tabs, search and filters. */
  tools?: ReactNode;
  actions?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

export function Page({ title, tools, actions, footer, children }: PageProps) {
  useDocumentTitle(`${title} · Assay Bridge`);
  return (
    <>
      <header className={classes.header}>
        <Title order={1} mr="sm">
          {title}
        </Title>
        {tools}
        <Group gap="xs" ml="auto">
          {actions}
        </Group>
      </header>
      <div className={classes.body}>{children}</div>
      {footer}
    </>
  );
}

export function PageFooter({ children }: { children: ReactNode }) {
  return (
    <Group className={classes.footer} justify="space-between" gap="xs" wrap="nowrap">
      {children}
    </Group>
  );
}

interface SectionProps {
  title: string;
  description?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, action, children }: SectionProps) {
  const titleId = useId();
  return (
    <Stack component="section" gap="xs" aria-labelledby={titleId}>
      <Group justify="space-between" wrap="nowrap">
        <div>
          <Title order={3} id={titleId}>
            {title}
          </Title>
          {description && <Hint>{description}</Hint>}
        </div>
        {action}
      </Group>
      {children}
    </Stack>
  );
}

export function Hint({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed">
      {children}
    </Text>
  );
}
