import { S3Client } from '@aws-sdk/client-s3';

/** A client set up by AWS's standard variables and files. */
export function s3Client(): S3Client {
  const { AWS_ENDPOINT_URL, AWS_ENDPOINT_URL_S3, AWS_REGION, AWS_DEFAULT_REGION } = process.env;
  return new S3Client({
    // Servers other than Amazon's seldom have a host name for each bucket.
    forcePathStyle: Boolean(AWS_ENDPOINT_URL_S3 ?? AWS_ENDPOINT_URL),
    // Any region will do for a start, since Amazon redirects to the bucket's own.
    region: AWS_REGION ?? AWS_DEFAULT_REGION ?? 'us-east-1',
    followRegionRedirects: true,
    requestHandler: { connectionTimeout: 10_000, socketTimeout: 60_000 },
  });
}

/** Splits `s3://bucket/key`. The key is literal, as it is for AWS's own tools. */
export function parseS3Address(address: string): { bucket: string; key: string } {
  const [bucket, ...key] = address.slice('s3://'.length).split('/');
  return { bucket, key: key.join('/') };
}
