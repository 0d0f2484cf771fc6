import { S3Client } from '@aws-sdk/client-s3';
import type { S3ServiceException } from '@aws-sdk/client-s3';
import http from 'node:http';
import https from 'node:https';
import { getProxyForUrl } from 'proxy-from-env';

/** A client set up by AWS's standard variables and files, and by HTTPS_PROXY, HTTP_PROXY and NO_PROXY. */
export function s3Client(): S3Client {
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  const endpoint = AWS_ENDPOINT_URL_S3 || AWS_ENDPOINT_URL;
  // Any region will do for a start, since Amazon redirects to the bucket's own.
  const region = AWS_REGION || AWS_DEFAULT_REGION || 'us-east-1';
  const proxy = getProxyForUrl(endpoint || `https://s3.${region}.amazonaws.com`);
  // Agents, and not options for the SDK's own, which it sets aside for a large upload.
  const options = { proxyEnv: { HTTP_PROXY: proxy, HTTPS_PROXY: proxy } };
  const agents = proxy && { httpAgent: new http.Agent(options), httpsAgent: new https.Agent(options) };
  return new S3Client({
    region,
    followRegionRedirects: true,
    // Servers other than Amazon's seldom have a host name for each bucket.
    forcePathStyle: Boolean(endpoint),
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000, ...agents },
  });
}

/** Whether a request failed for its credentials or its names, and not for the server's or the network's state. */
export function isRefusal(error: unknown): boolean {
  const { name, $metadata } = error as S3ServiceException;
  if (name === 'NoSuchUpload') return false;
  return name === 'CredentialsProviderError' || [401, 403, 404].includes($metadata?.httpStatusCode ?? 0);
}

/** Splits `s3://bucket/key`. The key is literal, as it is for AWS's own tools. */
export function parseS3Address(address: string): { bucket: string; key: string } {
  const [bucket, ...key] = address.slice('s3://'.length).split('/');
  return { bucket, key: key.join('/') };
}
