"""Borderlands: a draft, then rounds of building, trade, shipment and war, until someone holds three cities."""
