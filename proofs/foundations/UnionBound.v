(** * Union bounds

    Finitely many statements hold together at the sum of their failure
    probabilities.

    A [law] is only finitely additive, so the same is not true of infinitely
    many. It is true, and enough for every use here, when the statements hold
    surely once their failure probability is small: a bound on a bounded loss
    says nothing at a high enough confidence. Only finitely many statements are
    then left. *)

From Symbounds Require Export ListTotals.

(** Every finite sum of the weights is at most [budget]. *)
Definition total_at_most {K} (weight : K -> R) (budget : R) :=
  forall l, NoDup l -> list_total weight l <= budget.

Lemma finitely_many_heavy {K} (weight : K -> R) budget level :
  total_at_most weight budget -> 0 < level ->
  exists l, NoDup l /\ forall k, level <= weight k -> In k l.
Proof.
  intros summable level_positive. apply NNPP. intros endless.
  assert (long : forall n,
    exists l, NoDup l /\ INR n * level <= list_total weight l).
  { induction n as [| n [l [distinct heavy]]].
    - exists nil. split; [constructor | cbn; lra].
    - assert (another : exists k, level <= weight k /\ ~ In k l).
      { apply NNPP. intros none. apply endless. exists l. split; [easy |].
        intros k large. apply NNPP. intros missing. apply none. now exists k. }
      destruct another as [k [large new]]. exists (k :: l).
      split; [now constructor | rewrite S_INR; cbn; lra]. }
  destruct (INR_unbounded (budget / level)) as [n beyond].
  apply div_lt_iff in beyond; [| easy].
  destruct (long n) as [l [distinct heavy]].
  specialize (summable l distinct). lra.
Qed.

Section Union.
Context {Z : Type} (D : law Z).

Lemma with_confidence_list {K} (delta : K -> R) (A : K -> Z -> Prop) l :
  (forall k, In k l -> with_confidence D (delta k) (A k)) ->
  with_confidence D (list_total delta l) (fun z => forall k, In k l -> A k z).
Proof.
  induction l as [| j l IH]; cbn; intros each.
  - apply with_confidence_sure; [lra | easy].
  - eapply with_confidence_mono; [apply with_confidence_and; auto |].
    intros z [head tail] k [<- | inside]; auto.
Qed.

Theorem with_confidence_weighted {K} (delta : K -> R) (A : K -> Z -> Prop)
    budget level :
  total_at_most delta budget ->
  (forall k, with_confidence D (delta k) (A k)) ->
  0 < level -> (forall k z, delta k < level -> A k z) ->
  with_confidence D budget (fun z => forall k, A k z).
Proof.
  intros summable each level_positive sure.
  destruct (finitely_many_heavy delta budget level) as [l [distinct heavy]];
    [easy .. |].
  apply with_confidence_le with (list_total delta l); [| now apply summable].
  eapply with_confidence_mono; [now apply (with_confidence_list delta A l) |].
  intros z listed k. destruct (Rle_lt_dec level (delta k)); auto.
Qed.

(** The weights [1 / (2 k^2)], for [k] from 1 to any [n + 1]. *)
Lemma with_confidence_grid delta (A : nat -> Z -> Prop) n : 0 <= delta ->
  (forall k, with_confidence D (delta / (2 * INR (S k) ^ 2)) (A k)) ->
  with_confidence D delta (fun z => forall k, (k <= n)%nat -> A k z).
Proof.
  intros delta_nonneg each.
  assert (positive : forall k, 0 < INR (S k)) by auto using lt_0_INR with arith.
  apply with_confidence_le with (delta - delta / (2 * INR (S n))).
  2: { enough (0 <= delta / (2 * INR (S n))) by lra.
       specialize (positive n). apply div_nonneg; lra. }
  induction n as [| n IH].
  - eapply with_confidence_le.
    + apply (with_confidence_mono _ _ _ _ (each O)). intros z holds k first.
      now replace k with O by lia.
    + cbn. lra.
  - eapply with_confidence_le.
    + eapply with_confidence_mono.
      * apply (with_confidence_and _ _ _ _ _ IH (each (S n))).
      * intros z [earlier latest] k [before | ->]%Nat.le_succ_r; auto.
    + rewrite (S_INR (S n)). specialize (positive n). set (x := INR (S n)) in *.
      assert (slack : 0 <= delta / (2 * x * (x + 1) ^ 2))
        by (apply div_nonneg; nra).
      replace (delta / (2 * x * (x + 1) ^ 2))
        with (delta / (2 * x) - delta / (2 * (x + 1))
              - delta / (2 * (x + 1) ^ 2)) in slack by (field; lra).
      lra.
Qed.

(** Lower bounds on one random number are nested, so they cost no more together
    than the largest does alone. *)
Lemma with_confidence_nested delta (t : nat -> R) (X : Z -> R) n :
  (forall k, with_confidence D delta (fun z => t k <= X z)) ->
  with_confidence D delta (fun z => forall k, (k <= n)%nat -> t k <= X z).
Proof.
  intros each.
  assert (largest : exists j, forall k, (k <= n)%nat -> t k <= t j).
  { induction n as [| n [j IH]].
    - exists O. intros k ->%Nat.le_0_r. lra.
    - exists (if Rle_dec (t j) (t (S n)) then S n else j).
      intros k [before%IH | ->]%Nat.le_succ_r; destruct (Rle_dec _ _); lra. }
  destruct largest as [j largest].
  apply (with_confidence_mono _ _ _ _ (each j)).
  intros z above k inside%largest. lra.
Qed.
End Union.
