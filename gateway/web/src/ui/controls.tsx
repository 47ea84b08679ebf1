// Buttons and the parts of forms. Whatever they start may be refused, and then the player is told why.
import type { ComponentChildren } from 'preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { attempt, explain, toast, type Wording } from '../state/toasts';
import { common } from '../text/common';

/** Runs one piece of work at a time, so that a double tap pays once. */
function useWork(): [boolean, (work: () => Promise<unknown>) => void] {
  const running = useRef(false);
  const [busy, setBusy] = useState(false);
  const start = (work: () => Promise<unknown>) => {
    if (running.current) return;
    setBusy((running.current = true));
    void work().finally(() => setBusy((running.current = false)));
  };
  return [busy, start];
}

interface ButtonProps {
  onClick: () => unknown;
  /** Any of `primary`, `small` and `quiet`. */
  class?: string;
  disabled?: boolean;
  pressed?: boolean;
  /** Its name, if it shows only a picture. */
  label?: string;
  wording?: Wording;
  children: ComponentChildren;
}

export function Button({ onClick, class: look = '', disabled, pressed, label, wording, children }: ButtonProps) {
  const [busy, start] = useWork();
  return (
    <button
      type="button"
      class={`button ${look}`}
      disabled={disabled}
      aria-busy={busy}
      aria-pressed={pressed}
      aria-label={label}
      title={label}
      onClick={() => start(() => attempt(onClick, wording))}
    >
      {children}
    </button>
  );
}

/** Where the browser will not copy, as over plain HTTP, it shows the text, selected. */
export function CopyButton({ text, children = common.copy }: { text: string; children?: string }) {
  const [failures, setFailures] = useState(0);
  const box = useRef<HTMLTextAreaElement>(null);
  useEffect(() => {
    box.current?.focus();
    box.current?.select();
  }, [failures]);
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      toast(common.copied);
    } catch {
      setFailures(failures + 1);
    }
  };
  return (
    <>
      <Button onClick={copy}>{children}</Button>
      {failures > 0 && (
        <label class="uncopied">
          <small>{common.notCopied}</small>
          <textarea ref={box} readOnly value={text} />
        </label>
      )}
    </>
  );
}

interface FormProps {
  /** The words on its button. */
  submit: string;
  onSubmit: () => unknown;
  disabled?: boolean;
  wording?: Wording;
  class?: string;
  children?: ComponentChildren;
}

/** A form that shows a refusal beside its button. */
export function Form({ submit, onSubmit, disabled, wording, class: look = 'stack', children }: FormProps) {
  const [busy, start] = useWork();
  const [refusal, setRefusal] = useState('');
  const send = async () => {
    setRefusal('');
    try {
      await onSubmit();
    } catch (error) {
      setRefusal(explain(error, wording));
    }
  };
  return (
    <form
      class={look}
      onSubmit={(event) => {
        event.preventDefault();
        start(send);
      }}
    >
      {children}
      <button class="button primary" disabled={disabled} aria-busy={busy}>
        {submit}
      </button>
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}

interface FieldProps {
  label: string;
  value: string;
  onInput: (value: string) => void;
  hint?: string;
  error?: string;
  inputMode?: 'text' | 'numeric' | 'decimal';
  maxLength?: number;
}

export function Field({ label, value, onInput, hint, error, ...rest }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <input
        {...rest}
        id={id}
        value={value}
        autocomplete="off"
        spellcheck={false}
        aria-invalid={Boolean(error)}
        aria-describedby={error || hint ? `${id}-note` : undefined}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
      {(error || hint) && (
        <p id={`${id}-note`} class={error ? 'refusal' : 'note'} role={error ? 'alert' : undefined}>
          {error || hint}
        </p>
      )}
    </div>
  );
}

export interface Option<T> {
  value: T;
  label: ComponentChildren;
  note?: string;
  disabled?: boolean;
}

interface ChoiceProps<T> {
  label: string;
  options: Option<T>[];
  value: T;
  onChange: (value: T) => void;
  /** Any tap on an option, the chosen one too. */
  onTap?: (value: T) => void;
  /** `cards` for a grid, `lines` for one below another. */
  class?: string;
}

/** One of a few, as radio buttons. */
export function Choice<T>({ label, options, value, onChange, onTap, class: look = '' }: ChoiceProps<T>) {
  const name = useId();
  return (
    <fieldset class={`choice ${look}`}>
      <legend>{label}</legend>
      <div>
        {options.map((option, i) => (
          <label key={i} class={`${option.value === value ? 'chosen' : ''} ${option.disabled ? 'disabled' : ''}`}>
            <input type="radio" name={name} checked={option.value === value} disabled={option.disabled} onChange={() => onChange(option.value)} onClick={() => onTap?.(option.value)} />
            <b>{option.label}</b> {option.note && <small>{option.note}</small>}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

interface SliderProps {
  label: string;
  /** From 0 to 100. */
  value: number;
  say: (value: number) => string;
  /** Called when it is let go. */
  onChange: (value: number) => unknown;
}

export function Slider({ label, value, say, onChange }: SliderProps) {
  const [held, setHeld] = useState<number>();
  const id = useId();
  if (held === value) setHeld(undefined);
  const shown = held ?? value;
  return (
    <div class="slider">
      <label for={id}>{label}</label>
      <input
        id={id}
        type="range"
        step={5}
        value={shown}
        aria-valuetext={say(shown)}
        onInput={(event) => setHeld(event.currentTarget.valueAsNumber)}
        onChange={({ currentTarget: { valueAsNumber } }) => void attempt(() => onChange(valueAsNumber)).then((done) => done || setHeld(undefined))}
      />
      <span aria-hidden="true">{say(shown)}</span>
    </div>
  );
}

interface SwitchProps {
  label: string;
  checked: boolean | undefined;
  onChange: (checked: boolean) => unknown;
  note?: string;
  disabled?: boolean;
}

export function Switch({ label, checked, onChange, note, disabled }: SwitchProps) {
  // While the server is asked, the box shows what was asked for.
  const [asked, setAsked] = useState<boolean>();
  const change = (wanted: boolean) => {
    setAsked(wanted);
    void attempt(() => onChange(wanted)).then((done) => done || setAsked(undefined));
  };
  if (asked === Boolean(checked)) setAsked(undefined);
  return (
    <label class="switch">
      <input type="checkbox" checked={asked ?? Boolean(checked)} disabled={disabled} onChange={(event) => change(event.currentTarget.checked)} />
      <span>
        {label} {note && <small>{note}</small>}
      </span>
    </label>
  );
}
