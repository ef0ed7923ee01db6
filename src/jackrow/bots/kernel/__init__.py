"""The rules and the built-in bots again, compiled with Numba. Lockstep tests hold them to `jackrow.rules`.

`state` describes a game as one flat record, `engine` deals and plays it, and `matches` plays many.
`counter` is easy and medium, `policy` is hard and `search` is expert; `selfplay` teaches their `network`.
"""
