"""Where the admin's pages are."""

ROOT = "/admin/ggui_sessions/"
MODELS = [
    "hostsession",
    "gguisession",
    "epoch",
    "journalentry",
    "action",
    "gate",
    "blueprint",
    "app",
    "apikey",
    "cardfile",
    "webhook",
    "notice",
]
