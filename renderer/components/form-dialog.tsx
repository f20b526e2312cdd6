import { Button, Group, Modal, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import { useEffect, useId } from 'react';
import { Form } from './form.tsx';
import { useFocusReturn } from './use-focus-return.ts';

export interface FormDialogProps {
  title: string;
  submitLabel: string;
  danger?: boolean;
  pending?: boolean;
  /** For one that holds a table. */
  wide?: boolean;
  /** False until the dialog has what it needs. */
  ready?: boolean;
  /** For one with nothing to fill in, so that Enter confirms it. */
  focusSubmit?: boolean;
  zIndex?: number;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** Open for as long as it is rendered, so that each opening starts with fresh fields. */
export function FormDialog(props: FormDialogProps) {
  const { title, submitLabel, danger, pending, ready = true, zIndex, onSubmit, onClose, children } = props;
  useFocusReturn();
  const isOnTop = useIsOnTop();
  return (
    <Modal
      opened
      title={title}
      size={props.wide ? 920 : 480}
      yOffset="14dvh"
      zIndex={zIndex}
      // Escape reaches every open dialog, and must not throw away the form under the one that asks for a PIN.
      onClose={() => isOnTop() && onClose()}
    >
      <Form onSubmit={onSubmit}>
        <Stack gap="sm">
          {children}
          <Group justify="flex-end" gap="xs" mt="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button
              type="submit"
              data-autofocus={props.focusSubmit || undefined}
              color={danger ? 'red' : undefined}
              loading={pending}
              disabled={!ready}
            >
              {submitLabel}
            </Button>
          </Group>
        </Stack>
      </Form>
    </Modal>
  );
}

/** In the order in which they opened. */
const openDialogs = new Set<string>();

function useIsOnTop(): () => boolean {
  const id = useId();
  useEffect(() => {
    openDialogs.add(id);
    return () => {
      openDialogs.delete(id);
    };
  }, [id]);
  return () => [...openDialogs].at(-1) === id;
}
