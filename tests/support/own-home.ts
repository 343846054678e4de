// Imported by tests that call the source in this process. Test files share one environment, so they share this home.
const home = `${Deno.realPathSync(Deno.env.get("TMPDIR") ?? "/tmp")}/tezgah-test-home-${Deno.pid}`;

Deno.mkdirSync(home, { recursive: true });
Deno.env.set("HOME", home);
Deno.env.set("GIT_CONFIG_NOSYSTEM", "1");
for (const name of Object.keys(Deno.env.toObject())) if (/^(XDG_|TEZGAH_(?!TEST_))/.test(name)) Deno.env.delete(name);

export const HOME = home;
