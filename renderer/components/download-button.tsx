import { Button, type ButtonProps } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { download } from '../download.ts';
import { useAction } from '../engine/use-action.ts';

interface DownloadButtonProps extends ButtonProps {
  'aria-label'?: string;
  file(): Promise<File>;
}

export function DownloadButton({ file, ...button }: DownloadButtonProps) {
  const save = useAction(async () => download(await file()));
  return (
    <Button
      variant="default"
      leftSection={<IconDownload />}
      {...button}
      loading={save.pending}
      onClick={() => save.run()}
    />
  );
}
