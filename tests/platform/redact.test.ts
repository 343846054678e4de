import assert from "assert";
import * as fc from "fast-check";
import { redact } from "../../src/platform/redact.ts";

const PLACES = [
  "API_KEY=% npm start",
  "export DB_PASSWORD='% and more'",
  'curl -d \'{"client_secret": "%"}\' x',
  "curl -H 'Authorization: Bearer %' x",
  "curl -H 'X-Api-Key: %' x",
  "curl -u me:% x",
  "psql postgres://me:%@db/app",
  "mysql -u root -p% app",
  "tool --auth-token % run",
  "docker login -u me -p % host",
  "gh secret set NAME --body %",
  "open 'https://example.com/?access_token=%&x=1'",
  "DB_PASSWORD_PROD=% GH_TOKEN_2=% MY_PAT=% APP_SECRETS=% make",
  "git clone https://%%@example.com/a",
  "echo ghp_%%",
  "echo sk-ant-%%",
  "printf -- '-----BEGIN RSA PRIVATE KEY-----\n%\n'",
];

Deno.test("a secret never survives, wherever it stands and wherever the text is cut", () => {
  const secret = fc.stringMatching(/^Zq[A-Za-z0-9]{14,30}$/);
  fc.assert(
    fc.property(fc.constantFrom(...PLACES), secret, fc.nat(1000), (place, value, padding) => {
      assert.doesNotMatch(redact("x ".repeat(padding >> 1) + place.replaceAll("%", value)), /Zq\w{8}/);
    }),
    { seed: 3, numRuns: 1500 },
  );
});

Deno.test("ordinary commands are kept as they are", () => {
  for (
    const command of [
      "git push -u origin main",
      "TOKEN=$TOKEN make",
      "pytest tests/test_token.py -k auth",
      "cargo test auth::login",
      "npm run test:auth:unit",
      "mkdir -p a",
      "docker run -u 1000:1000 x",
    ]
  ) {
    assert.equal(redact(command), command);
  }
});
