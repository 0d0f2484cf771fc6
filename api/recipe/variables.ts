// Braces are syntax in YAML, as in `{ hi: ${DATA}/train.hi }`. So variables are masked before parsing and replaced
// after it, which also keeps whatever their values hold from being read as YAML.

export function maskVariables(yaml: string): string {
  return yaml.replace(/\$\{(\w+)\}/g, '\uE000$1\uE001');
}

/** A variable that stands alone and holds a number is that number. */
export function expandVariables(masked: string, unset: (name: string) => Error): string | number {
  const text = masked.replace(/\uE000(\w+)\uE001/g, (_, name: string) => {
    const value = process.env[name];
    if (value === undefined) throw unset(name);
    return value;
  });
  return /^\uE000\w+\uE001$/.test(masked) && /^\d{1,15}(\.\d+)?$/.test(text) ? Number(text) : text;
}
