import { Button } from '@mantine/core';
import { IconAlertTriangle, IconPlugConnectedX } from '@tabler/icons-react';
import { Link } from 'wouter';
import { ALERT_LOOKS } from '../../shared/alerts.ts';
import type { Alert } from '../../shared/contract/overview.ts';
import { Banner } from '../components/banner.tsx';
import { useOverview } from '../engine/use-overview.ts';

export function StoppedBanner() {
  return (
    <Banner color="red" icon={<IconPlugConnectedX />} title="Assay Bridge has stopped">
      No export is read and no result is sent until it is started again. This page may be out of date, and
      reconnects by itself.
    </Banner>
  );
}

/** One banner for each kind: a lost share takes every folder on it, and a banner for each would fill the window. */
export function AlertBanners() {
  const { alerts } = useOverview();
  return ALERT_LOOKS.map(({ kind, title, color, link }) => {
    const [first, ...others] = alerts.filter((alert) => alert.kind === kind);
    if (!first) return null;
    const action = link && (
      <Button component={Link} href={link.href} variant="default" size="compact-sm">
        {link.label}
      </Button>
    );
    return (
      <Banner key={kind} color={color} icon={<IconAlertTriangle />} title={title} actions={action}>
        {first.message} {others.length > 0 && `The same goes for ${namesOf(others)}.`}
      </Banner>
    );
  });
}

const MOST_NAMED = 4;

function namesOf(alerts: Alert[]): string {
  return alerts.length > MOST_NAMED ? `${alerts.length} more` : alerts.map(({ about }) => about).join(', ');
}
