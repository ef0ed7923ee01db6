"""The rules again, compiled with Numba, and with no opinion on any move. Lockstep tests hold them to `rules`.

`state` describes a game as one flat record, `game` deals and plays it, and `arguments` makes one from a view.
`layout`, `state` and `arguments` can be imported without loading Numba.
"""
