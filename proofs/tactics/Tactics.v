(** * The tactics of generated proofs

    [side_condition] proves signs, [equal] proves that two spellings of a term
    are equal, and [monotone] and [at_most] prove weakenings.  Nothing here is
    trusted: the kernel checks whatever they produce. *)

From Symbounds Require Export TacticsSign TacticsEqual TacticsOrder.
