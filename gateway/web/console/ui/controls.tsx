import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { explain } from '../api/call';
import { changes } from '../api/poll';

/** Runs the operator's orders one at a time, and keeps the last refusal. */
function useOrder() {
  const [busy, setBusy] = useState(false);
  const [failure, setFailure] = useState('');
  const give = async (order: () => unknown) => {
    if (busy) return;
    setBusy(true);
    setFailure('');
    try {
      await order();
      changes.value++;
    } catch (error) {
      setFailure(explain(error));
    }
    setBusy(false);
  };
  return { busy, failure, give };
}

export function Failure({ why }: { why?: string }) {
  return why ? (
    <p class="refusal" role="alert">
      {why}
    </p>
  ) : null;
}

export function Button({ label, danger, order }: { label: string; danger?: boolean; order: () => unknown }) {
  const { busy, failure, give } = useOrder();
  return (
    <>
      <button type="button" class={danger ? 'danger' : undefined} aria-busy={busy} onClick={() => void give(order)}>
        {label}
      </button>
      <Failure why={failure} />
    </>
  );
}

interface FormProps {
  /** The words on its button. */
  action: string;
  submit: (form: FormData) => unknown;
  cancel?: () => void;
  children?: ComponentChildren;
}

export function Form({ action, submit, cancel, children }: FormProps) {
  const { busy, failure, give } = useOrder();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        void give(() => submit(form));
      }}
    >
      {children}
      <Failure why={failure} />
      <div class="actions">
        {cancel && (
          <button type="button" onClick={cancel}>
            Back
          </button>
        )}
        <button class="primary" aria-busy={busy}>
          {action}
        </button>
      </div>
    </form>
  );
}

/** A button that asks first, in a dialog whose children explain the order or are its fields. */
export function Ask({ label, title, danger, action, submit, children }: FormProps & { label: string; title: string; danger?: boolean }) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), [open]);
  const close = () => dialog.current?.close();
  return (
    <>
      <button type="button" class={danger ? 'danger' : undefined} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <dialog ref={dialog} aria-labelledby={heading} onClose={() => setOpen(false)}>
          <h2 id={heading}>{title}</h2>
          <Form action={action} cancel={close} submit={(form) => Promise.resolve(submit(form)).then(close)}>
            {children}
          </Form>
        </dialog>
      )}
    </>
  );
}

export function Field({ label, name, type, required }: { label: string; name: string; type?: 'password'; required?: boolean }) {
  return (
    <label>
      {label}
      {type ? <input type="password" name={name} required={required} /> : <input name={name} required={required} autocomplete="off" />}
    </label>
  );
}

export function NumberField({ label, name, start, step = 1 }: { label: string; name: string; start: number; step?: number }) {
  return (
    <label>
      {label}
      <input type="number" name={name} defaultValue={String(start)} min={0} max={1_000_000} step={step} required />
    </label>
  );
}

/** Its value is the index of an option. */
export function Select({ label, name, options, onChange }: { label: string; name: string; options: string[]; onChange?: (index: number) => void }) {
  return (
    <label>
      {label}
      <select name={name} onChange={(event) => onChange?.(event.currentTarget.selectedIndex)}>
        {options.map((option, i) => (
          <option key={option} value={i}>
            {option}
          </option>
        ))}
      </select>
    </label>
  );
}
