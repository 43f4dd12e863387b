"""Decides how each action is shown: where its control goes, and which fields it asks for.

Every rule keeps two promises:

- A guess may choose how something looks, never what is sent. The card fills a field in unseen only
  if there is no other reading, and closes a list of choices only if it is plainly whole.
- Nobody types an id, a code, a date or a name that the card holds.

`planning` runs the rules on an `ActionPlan`, surest first. Decided fields are left alone.

1. `forms`, `verb_forms`: make the schema to draw, one for each verb that the action carries.
2. `questions`, `row_orders`, `row_lists`: fit the form to a survey, an order of rows or an entry
   for each row, with `row_choices`.
3. `row_targets`: put the action on a list's rows, if `references` is certain of them.
4. `fields`: fill in or list each other field, with `prop_lookups` and `sides`. Then
   `starting_values` starts those that the person fills in.
5. `gestures`, `placement`, `pictures`, `diff_lines`: choose the control that sends it.
   If that is a row's button, `row_answers` may ask for a value after all.
6. `held_values`: point a field that would still be typed at one list. Failing that, `any_keys`
   copies keys into a menu. These never choose, so they may be loose. Both ask `key_matches` which
   of the `held_keys` a field may mean, by the `key_words` in its name; `keyed_maps` is for maps,
   and `leading_fields` for a field whose name says nothing.
7. `controls`, `row_states`, `warnings`: fit each control to its starting value, leave out rows
   that the action cannot apply to, and tell the agent of gaps.
"""
