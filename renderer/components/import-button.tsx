import { Button, type ButtonProps, FileButton } from '@mantine/core';
import { IconUpload } from '@tabler/icons-react';
import { type ReactNode, useRef, useState } from 'react';

interface ImportButtonProps extends ButtonProps {
  accept: string;
  dialog(file: File, close: () => void): ReactNode;
}

/** Has a person choose a file, and opens a dialog about it. */
export function ImportButton({ accept, dialog, ...button }: ImportButtonProps) {
  const [chosen, setChosen] = useState<File | null>(null);
  const resetPicker = useRef<() => void>(null);

  function close() {
    setChosen(null);
    // Or choosing the same file again would be no change.
    resetPicker.current?.();
  }

  return (
    <>
      <FileButton accept={accept} resetRef={resetPicker} onChange={setChosen}>
        {(picker) => <Button leftSection={<IconUpload />} {...button} {...picker} />}
      </FileButton>
      {chosen && dialog(chosen, close)}
    </>
  );
}
