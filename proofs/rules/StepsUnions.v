(** * Step lemmas: union bounds

    Over numbered statements, over the sample size, over the members of a class
    and over a grid of margins.  For the sample size, the first points of a long
    sample are distributed like a short one. *)

From Symbounds Require Import DefinitionsUnions RulesUnions RulesBasel.
From Symbounds Require Import FiniteClass.

Lemma points_length {Z m} (s : sample Z m) : length (points s) = m.
Proof. induction s; cbn; congruence. Qed.

Lemma same_points {Z m} (s t : sample Z m) : points s = points t -> s = t.
Proof.
  induction s as [| k z s same].
  { intros _. exact (match t with no_points => eq_refl end). }
  rewrite (sample_S t). intros [= -> ?%same]. congruence.
Qed.

Lemma beginning_length {Z n m} (s : sample Z n) (t : sample Z m) later :
  points s = app later (points t) -> n = (length later + m)%nat.
Proof.
  intros same. rewrite <- (points_length s), same. clear same.
  induction later; cbn; [apply points_length | congruence].
Qed.

(** Each further draw keeps what was likely of the earlier ones. *)
Lemma likely_beginning {Z} (P : forall n, law (sample Z n)) m n delta E :
  (forall k A (B : _ -> Prop), with_confidence (P k) delta A ->
     (forall z s, A s -> B (z ::: s)) -> with_confidence (P (S k)) delta B) ->
  with_confidence (P m) delta E -> INR m <= INR n ->
  with_confidence (P n) delta
    (fun s => forall t : sample Z m, begins_with s t -> E t).
Proof.
  intros further likely longer%INR_le. induction longer as [| k ? shorter].
  - apply (with_confidence_mono _ _ _ _ likely). intros s holds t [later same].
    pose proof (beginning_length _ _ _ same).
    destruct later; [now rewrite <- (same_points _ _ same) | cbn in *; lia].
  - apply (further _ _ _ shorter). intros z s holds t [later same].
    pose proof (beginning_length _ _ _ same).
    destruct later as [| last later]; [cbn in *; lia |].
    apply holds. exists later. now injection same.
Qed.

Lemma likely_next_draw {Z} (laws : nat -> law Z) k delta A (B : _ -> Prop) :
  with_confidence (independent laws k) delta A ->
  (forall z s, A s -> B (z ::: s)) ->
  with_confidence (independent laws (S k)) delta B.
Proof.
  intros likely keeps. unfold with_confidence, Pr. rewrite independent_S.
  apply Rle_ge, le_expect; [boundedness |]. intros z. apply Rge_le.
  exact (with_confidence_mono _ _ _ _ likely (keeps z)).
Qed.

(** ** The lemmas *)

Theorem union_of_so_many (T : Type) (K delta : R) (E : nat -> T -> Prop)
    (P : law T) :
  (forall (j : nat), 1 <= INR j -> (INR j <= K) -> with_confidence P delta (fun
    (v : T) => E j v)) ->
  0 <= delta -> 1 <= K ->
  with_confidence P (K * delta) (fun (v : T) => forall (j : nat), 1 <= INR j ->
    (INR j <= K) -> E j v).
Proof.
  intros each ? ?.
  apply (union_of_copies P (fun _ => / K));
    [apply equal_shares; lra | nra .. |].
  intros j ? ?. replace (/ K * (K * delta)) with delta by (field; lra). auto.
Qed.

Theorem union_with_shares (T : Type) (n : nat) (delta : R) (w : R -> R)
    (E : nat -> T -> Prop) (P : law T) :
  (forall (j : nat), 1 <= INR j -> (INR j <= INR n) -> with_confidence P (w
    (INR j) * delta) (fun (v : T) => E j v)) ->
  shares w (INR n) -> 0 <= delta ->
  with_confidence P delta (fun (v : T) => forall (j : nat), 1 <= INR j ->
    (INR j <= INR n) -> E j v).
Proof. intros. apply (union_of_copies P w); auto using pos_INR. Qed.

Theorem shares_consecutive (K : R) :
  shares (fun (x : R) => 1 / (x * (x + 1))) K.
Proof. apply consecutive_shares. Qed.

Theorem shares_halving (K : R) :
  shares (fun (x : R) => Rpower 2 (- x)) K.
Proof. apply halving_shares. Qed.

Theorem shares_square (K : R) :
  shares (fun (x : R) => 1 / (2 * x ^ 2)) K.
Proof. apply square_shares. Qed.

Theorem shares_basel (K : R) :
  shares (fun (x : R) => 6 / (PI ^ 2 * x ^ 2)) K.
Proof. apply basel_shares. Qed.

Theorem up_to_unfolded (j : nat) (K : R) :
  (INR j <= K) -> INR j <= K.
Proof. tauto. Qed.

Theorem up_to_folded (j : nat) (K : R) :
  INR j <= K -> INR j <= K.
Proof. tauto. Qed.

Theorem among_first_itself (j : nat) :
  INR j <= INR j.
Proof. lra. Qed.

Theorem beginning_of_iid_law (Z : Type) (m n : nat) (delta : R) (D : law Z)
    (E : sample Z m -> Prop) :
  with_confidence (iid D m) delta E -> (INR m <= INR n) ->
  with_confidence (iid D n) delta (fun (long : sample Z n) => forall
    (s : sample Z m), begins_with long s -> E s).
Proof. apply likely_beginning. intro. apply likely_next_draw. Qed.

Theorem beginning_of_independent_law (Z : Type) (m n : nat) (delta : R)
    (E : sample Z m -> Prop) (laws : nat -> law Z) :
  with_confidence (independent laws m) delta E -> (INR m <= INR n) ->
  with_confidence (independent laws n) delta (fun (long : sample Z n) => forall
    (s : sample Z m), begins_with long s -> E s).
Proof. apply likely_beginning. intro. apply likely_next_draw. Qed.

Theorem beginning_of_process_law (Z : Type) (m n : nat) (delta : R)
    (E : sample Z m -> Prop) (steps : forall (c : nat), sample Z c -> law Z) :
  with_confidence (process steps m) delta E -> (INR m <= INR n) ->
  with_confidence (process steps n) delta (fun (long : sample Z n) => forall
    (s : sample Z m), begins_with long s -> E s).
Proof.
  apply likely_beginning. intros k A B likely keeps.
  apply (Rge_trans _ (Pr (process steps k) A)); [apply Rle_ge | easy].
  unfold Pr. cbn [process expect bind point].
  apply expect_mono; [boundedness .. |]. intros s.
  apply le_expect; [boundedness |]. intros z. apply indicator_mono, keeps.
Qed.

Theorem union_over_finite_class (I T Z : Type) (K delta : R) (E : (Z -> R) -> T
    -> Prop) (F : I -> Z -> R) (P : law T) :
  (forall (f : I), with_confidence P delta (fun (v : T) => E (F f) v)) ->
  size_at_most F K -> 0 <= delta -> 1 <= K ->
  with_confidence P (K * delta) (fun (v : T) => forall (f : I), E (F f) v).
Proof.
  intros each few ? ?. apply (with_confidence_members P F K); [easy | nra .. |].
  intros i. now replace (K * delta / K) with delta by (field; lra).
Qed.

Theorem union_over_weighted_class (I T : Type) (delta small : R)
    (E : I -> T -> Prop) (P : law T) (p : I -> R) :
  (forall (f : I), with_confidence P (p f * delta) (fun (v : T) => E f v)) ->
  (forall (f : I) (v : T), p f * delta < small -> E f v) -> weights p ->
  0 < delta -> 0 < small ->
  with_confidence P delta (fun (v : T) => forall (f : I), E f v).
Proof. intros. now apply (union_over_weights P p delta small). Qed.

Theorem mean_of_member (I Z : Type) (D : law Z) (F : I -> Z -> R) (f : I) :
  D (F f) = D (F f).
Proof. reflexivity. Qed.

Theorem sample_mean_of_member (I Z : Type) (m : nat) (F : I -> Z -> R) (f : I)
    (s : sample Z m) :
  mean (F f) s = mean (F f) s.
Proof. reflexivity. Qed.

Theorem union_over_margins (T : Type) (delta small top : R)
    (E : R -> R -> T -> Prop) (E2 : R -> T -> Prop) (P : law T) :
  (forall (r : R) (share : R), 0 < r -> 0 < share -> share < 1 ->
    with_confidence P share (fun (v : T) => E r share v)) ->
  (forall (r : R) (share : R) (v : T), 0 < r -> 0 < share -> share < 1 -> share
    < small -> E r share v) ->
  (forall (rho : R) (r : R) (share : R) (v : T), 0 < rho -> rho <= top -> rho /
    2 <= r -> r <= rho -> 0 < delta / (2 * (ln (2 * top / rho) / ln 2) ^ 2) ->
    delta / (2 * (ln (2 * top / rho) / ln 2) ^ 2) <= share -> 0 < r -> 0 <
    share -> share < 1 -> E r share v -> E2 rho v) ->
  0 < delta -> delta < 1 -> 0 < small ->
  with_confidence P delta (fun (v : T) => forall (rho : R), 0 < rho -> rho <=
    top -> E2 rho v).
Proof.
  intros each sure near ? ? ?. eapply with_confidence_mono.
  - now apply (union_over_grid P top delta small E each).
  - intros v all rho ? ?.
    destruct (all rho) as (r & share & holds & ?); try easy.
    cbv zeta in *. apply (near rho r share); try easy; lra.
Qed.

Theorem trivial_at_small_share (m : nat) (delta moving rest width x y : R) :
  delta < exp (- (2 * INR m)) -> y = rest + moving -> x <= rest + width ->
  width * sqrt (ln (1 / delta) / (2 * INR m)) <= moving -> 0 <= width ->
  0 < delta -> 1 <= INR m -> x <= y.
Proof.
  intros tiny -> ? ? ? ? ?.
  pose proof (deviation_beyond_one m delta ltac:(easy) ltac:(easy) tiny). nra.
Qed.
