import { SimpleGrid, TextInput, type TextInputProps } from '@mantine/core';
import { useSetState } from '@mantine/hooks';
import type { Contact } from '../../../../shared/contract/lims-set-up.ts';

type TextKey<Fields> = { [Key in keyof Fields]: string extends Fields[Key] ? Key : never }[keyof Fields];

/** A form's fields, with the props that bind one of them to a text input. */
export function useFields<Fields extends object>(initial: Fields) {
  const [fields, change] = useSetState(initial);
  const text = (key: TextKey<Fields>): TextBinding => ({
    value: String(fields[key]),
    onChange: ({ currentTarget: { value } }) => change((current) => ({ ...current, [key]: value })),
  });
  return { fields, change, text };
}

type TextBinding = Pick<TextInputProps, 'onChange'> & { value: string };

export const NO_CONTACT: Contact = {
  name: '',
  email: '',
  phone: '',
  website: '',
  street: '',
  street2: '',
  city: '',
  state: '',
  zip: '',
};

export function ContactFields({ text }: { text(key: keyof Contact): TextBinding }) {
  return (
    <>
      <TextInput label="Name" required data-autofocus {...text('name')} />
      <SimpleGrid cols={3} spacing="sm">
        <TextInput label="Email" {...text('email')} />
        <TextInput label="Phone" {...text('phone')} />
        <TextInput label="Website" placeholder="https://" {...text('website')} />
      </SimpleGrid>
      <SimpleGrid cols={2} spacing="sm">
        <TextInput label="Street address" {...text('street')} />
        <TextInput label="Second address line" {...text('street2')} />
      </SimpleGrid>
      <SimpleGrid cols={3} spacing="sm">
        <TextInput label="City" {...text('city')} />
        <TextInput label="State" placeholder="Two letters" maxLength={2} {...text('state')} />
        <TextInput label="ZIP code" {...text('zip')} />
      </SimpleGrid>
    </>
  );
}
