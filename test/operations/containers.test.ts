import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { packagePath } from '../../mt/io/compiled.js';

const read = (file: string) => readFileSync(packagePath(`infra/${file}`), 'utf8');
const SECRET = /PASSWORD|PWD|SECRET|TOKEN|API_KEY|KEY_DATA/;

interface Service {
  environment?: Record<string, string>;
  ports?: string[];
  network_mode?: string;
}
const services = Object.values<Service>(parse(read('compose.yaml'), { merge: true }).services);
const manifests = readdirSync(packagePath('infra/kubernetes')).map((file) => read(`kubernetes/${file}`));

test('no password has a default: Compose stops without one, and the other files hold none', () => {
  const secrets = services.flatMap(({ environment = {} }) =>
    Object.entries(environment).filter(([name]) => SECRET.test(name)),
  );
  expect(secrets.length).toBeGreaterThan(0);
  for (const [, value] of secrets) expect(value).toMatch(/^\$\{\w+:\?[^}]*\}$/);
  for (const text of [...manifests, read('Dockerfile')]) expect(text).not.toMatch(SECRET);
});

test('nothing is published beyond loopback', () => {
  const ports = services.flatMap(({ ports = [] }) => ports);
  expect(ports.length).toBeGreaterThan(0);
  for (const port of ports) expect(port).toMatch(/^127\.0\.0\.1:\d+:\d+$/);
  expect(services.filter(({ network_mode }) => network_mode)).toEqual([]);
  expect(new Set(manifests.map((text) => parse(text).kind))).toEqual(
    new Set(['Kustomization', 'Deployment', 'NetworkPolicy']),
  );
  for (const text of manifests) expect(text).not.toMatch(/hostPort|hostNetwork|^ *ingress:/m);
});
