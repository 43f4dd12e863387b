// Prints [name, schema, value, whether Zod takes it] for schemas as Zod itself writes them.

import { z } from "npm:zod@4.6.7";

const UUID = "3f2504e0-4f89-41d3-9a0c-0305e82c3301";
const CASES: [string, z.ZodType, unknown[]][] = [
  ["email", z.email(), [
    "a.b+c@example.co.uk",
    "o'neil@example.ie",
    "a@b",
    "a..b@c.de",
    "a b@c.de",
  ]],
  ["url", z.url(), [
    "https://de.wikipedia.org/wiki/München",
    "https://example.com/?q[]=1",
    "https://example.com/?q=a|b{c}",
    "https://example.com/100%",
    "mailto:a@example.com",
    "example.com",
    "",
  ]],
  ["uuid", z.uuid(), [UUID, UUID.slice(1)]],
  ["guid", z.guid(), [UUID.toUpperCase(), "x"]],
  ["datetime", z.iso.datetime(), ["2030-01-31T09:30:00Z", "2030-02-30T09:30:00Z"]],
  ["offset", z.iso.datetime({ offset: true }), ["2030-01-31T09:30:00.5+01:00", "2030-01-31"]],
  ["local", z.iso.datetime({ local: true }), ["2030-01-31T09:30:00", "2030-01-31T09:30", "09:30"]],
  ["minutes", z.iso.datetime({ precision: -1 }), ["2030-01-31T09:30Z", "2030-01-31T09:30:00Z"]],
  ["date", z.iso.date(), ["2028-02-29", "2030-02-29"]],
  ["time", z.iso.time(), ["09:30", "09:30:00.123", "24:00"]],
  ["duration", z.iso.duration(), ["P1Y2M3DT4H5M6.5S", "P2W", "PT0,5S", "P", "1h"]],
  ["ipv4", z.ipv4(), ["192.0.2.1", "192.0.2.256"]],
  ["ipv6", z.ipv6(), ["2001:db8::1", "::", "1:2:3:4:5:6:7:8", "1::2::3"]],
  ["cidr", z.cidrv4(), ["192.0.2.0/24", "192.0.2.0"]],
  ["hostname", z.hostname(), ["example.com", "example.com.", "xn--mnchen-3ya.de", "-a.com"]],
  ["base64", z.base64(), ["aGk=", "", "aGk"]],
  ["emoji", z.emoji(), ["😀", "a"]],
  ["e164", z.e164(), ["+4930123456", "030"]],
  ["ulid", z.ulid(), ["01ARZ3NDEKTSV4RRFFQ69G5FAV", "x"]],
  ["startsWith", z.string().startsWith("a-b.").endsWith("(c)"), ["a-b.(c)", "a-bx(c)"]],
  ["anything", z.string().regex(/^[^]{1,3}$/), ["a\nb", "", "abcd"]],
  ["no NUL", z.string().regex(/^[^\0]+$/), ["a\n0", "a\0"]],
  ["letters", z.string().regex(/^[\p{L} ]{1,255}$/u), ["José Ñ", "李雷", "R2D2", "é".repeat(256)]],
  ["escapes", z.string().regex(/^\d+\-\d+\_\@$/), ["1-2_@", "1-2"]],
  ["hyphen", z.string().regex(/^[\w-.]+$/), ["a-b.c", "a,b"]],
  ["boundary", z.string().regex(/\bcaf\b/), ["a caf", "café", "cafe"]],
  ["password", z.string().regex(/^(?=.*\d)(?=.*[A-Z]).{8,64}$/), ["Passw0rd", "password"]],
  ["doubled", z.string().regex(/^(?<a>\w)\k<a>$/), ["aa", "ab"]],
  ["int", z.int().positive(), [1, 0, 1.5]],
  ["cents", z.number().multipleOf(0.01), [19.99, 0.07, 1234567.89, 0.001]],
  ["float64", z.float64(), [1e300, "1"]],
  ["record", z.record(z.string().regex(/^\p{Lu}+$/u), z.int()), [{ "É": 1 }, { "é": 1 }]],
  ["tuple", z.tuple([z.string(), z.int()]), [["a", 1], [1, 1]]],
  ["nullable", z.email().nullable(), [null, "a"]],
];

console.log(
  JSON.stringify(
    CASES.flatMap(([name, type, values]) =>
      values.map((value) => [name, z.toJSONSchema(type), value, type.safeParse(value).success])
    ),
  ),
);
