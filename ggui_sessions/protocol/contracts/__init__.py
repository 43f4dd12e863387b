"""Reviews, hashes and enforces contracts. A contract is the JSON that declares a card's props,
actions, context slots and streams, each with a JSON Schema.
"""

from .contract import Channel, Contract
from .findings import Finding
from .hashes import contract_hash, variant_key
from .lint import Review, review

__all__ = ["Channel", "Contract", "Finding", "Review", "contract_hash", "review", "variant_key"]
