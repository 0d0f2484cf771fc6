export function save(name: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Gives a block of text its Copy and Save buttons' behaviour. */
export function offerText(block: HTMLElement): void {
  const text = block.querySelector('pre')?.textContent ?? '';
  const [copy, download] = block.querySelectorAll('button');
  copy.addEventListener('click', async () => {
    await navigator.clipboard.writeText(text);
    copy.textContent = 'Copied';
    setTimeout(() => (copy.textContent = 'Copy'), 1500);
  });
  download.addEventListener('click', () => save(block.dataset.file ?? '', text));
}
