import type { DescMethod } from '@bufbuild/protobuf';
import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { because, explain } from '../api/call';
import { may } from '../api/identity';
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

/** A button that asks first, in a dialog whose children explain the order or are its fields. One that names its `logged` call also asks why, and shows only if the token may make it. */
export function Ask({ label, title, danger, logged, action, submit, children }: FormProps & { label: string; title: string; danger?: boolean; logged?: DescMethod }) {
  const [open, setOpen] = useState(false);
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useEffect(() => dialog.current?.showModal(), [open]);
  const close = () => dialog.current?.close();
  if (logged && !may(logged)) return null;
  return (
    <>
      <button type="button" class={danger ? 'danger' : undefined} onClick={() => setOpen(true)}>
        {label}
      </button>
      {open && (
        <dialog ref={dialog} aria-labelledby={heading} onClose={() => setOpen(false)}>
          <h2 id={heading}>{title}</h2>
          <Form action={action} cancel={close} submit={(form) => because((form.get('why') as string | null) ?? '', () => submit(form)).then(close)}>
            {children}
            {logged && <Field label="Why, for the log (optional)" name="why" />}
          </Form>
        </dialog>
      )}
    </>
  );
}

export function Field({ label, name, type, start, required }: { label: string; name: string; type?: 'password' | 'datetime-local'; start?: string; required?: boolean }) {
  const shared = { name, required, defaultValue: start };
  return (
    <label>
      {label}
      {type === 'password' ? <input type="password" {...shared} /> : type ? <input type="datetime-local" {...shared} /> : <input autocomplete="off" {...shared} />}
    </label>
  );
}

export function Check({ label, name }: { label: string; name: string }) {
  return (
    <label class="check">
      <input type="checkbox" name={name} /> {label}
    </label>
  );
}

/** It puts the query in the address, so that Back returns to the results. */
export function Search({ tab, label, query }: { tab: string; label: string; query: string }) {
  const search = (form: FormData) => (location.hash = `#${tab}?${new URLSearchParams({ q: (form.get('q') as string).trim() }).toString()}`);
  return (
    <div class="search">
      <Form action="Search" submit={search}>
        <Field label={label} name="q" start={query} />
      </Form>
    </div>
  );
}

/** The buttons under a list that is read by cursor. */
export function Pages<Cursor>({ at, first, next, turn, children }: { at: Cursor; first: Cursor; next?: Cursor; turn: (to: Cursor) => void; children?: ComponentChildren }) {
  return (
    <div class="actions">
      {at !== first && <button onClick={() => turn(first)}>First page</button>}
      {next !== undefined && next !== first && <button onClick={() => turn(next)}>Next page</button>}
      {children}
    </div>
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
