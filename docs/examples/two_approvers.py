"""A payment that two of three people must approve."""

from ggui_sessions.client import Client, blocking

APPROVERS = ["ada", "ben", "cy"]

with blocking(Client()) as ggui:
    gate = ggui.open_gate(
        "permission",
        "Pay invoice 204?",
        body="**1,840 EUR** for the new shop window.",
        answered_by=APPROVERS,
        quorum=2,
        timeout_seconds=3600,
    )
    for name in APPROVERS:
        print(name, gate.link(name), flush=True)

    if answer := gate.answer():
        print("Approved by", " and ".join(one["subject"] for one in answer.approvals))
    else:
        print("Not approved:", answer.reason or "no reason was given")
