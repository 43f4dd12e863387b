"""Who is calling, and what they may do: keys, links, logins and rate limits."""
