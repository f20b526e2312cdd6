import { Badge } from '@mantine/core';
import { orderStatusName } from '../../../shared/lims/order-status.ts';

export function StatusBadge({ statusId }: { statusId: number }) {
  return (
    <Badge variant="default" tt="none" fw={500} flex="none">
      {orderStatusName(statusId)}
    </Badge>
  );
}
