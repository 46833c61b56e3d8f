(** * Following the prover: the sign of a derivative

    A certificate shows that a function is continuous, and finds its derivative,
    along the shape of its formula, with one lemma for each operation.  The mean
    value theorem then carries an inequality from one end of a segment. *)

From Coquelicot Require Import Coquelicot.
From Symbounds Require Export EvidenceAlgebra.

Lemma steady_constant c t : continuity_pt (fun _ => c) t.
Proof. now apply continuity_pt_const. Qed.

Lemma slope_constant c t : derivable_pt_lim (fun _ => c) t 0.
Proof. apply derivable_pt_lim_const. Qed.

Lemma steady_variable t : continuity_pt (fun x => x) t.
Proof. apply continuity_pt_id. Qed.

Lemma slope_variable t : derivable_pt_lim (fun x => x) t 1.
Proof. apply derivable_pt_lim_id. Qed.

Section Operations.
Context {f g : R -> R} {t d e : R}.

Lemma steady_sum : continuity_pt f t -> continuity_pt g t ->
  continuity_pt (fun x => f x + g x) t.
Proof. apply continuity_pt_plus. Qed.

Lemma slope_sum : derivable_pt_lim f t d -> derivable_pt_lim g t e ->
  derivable_pt_lim (fun x => f x + g x) t (d + e).
Proof. apply derivable_pt_lim_plus. Qed.

Lemma steady_product : continuity_pt f t -> continuity_pt g t ->
  continuity_pt (fun x => f x * g x) t.
Proof. apply continuity_pt_mult. Qed.

Lemma slope_product : derivable_pt_lim f t d -> derivable_pt_lim g t e ->
  derivable_pt_lim (fun x => f x * g x) t (d * g t + f t * e).
Proof. apply derivable_pt_lim_mult. Qed.

Lemma steady_inside : continuity_pt f t -> continuity_pt g (f t) ->
  continuity_pt (fun x => g (f x)) t.
Proof. apply (continuity_pt_comp f). Qed.

Lemma slope_inside : derivable_pt_lim f t d -> derivable_pt_lim g (f t) e ->
  derivable_pt_lim (fun x => g (f x)) t (e * d).
Proof. apply (derivable_pt_lim_comp f). Qed.
End Operations.

(** ** The outer functions *)

Lemma steady_by_slope {g v e} : derivable_pt_lim g v e -> continuity_pt g v.
Proof. intros. apply derivable_continuous_pt. now exists e. Qed.

Lemma slope_of_power n v :
  derivable_pt_lim (fun x => x ^ S n) v (IZR (Z.of_nat (S n)) * v ^ n).
Proof. rewrite <- INR_IZR_INZ. apply (derivable_pt_lim_pow v (S n)). Qed.

Lemma slope_of_opposite v : derivable_pt_lim Ropp v (- (1)).
Proof. apply is_derive_Reals. auto_derive; [easy | ring]. Qed.

Lemma slope_of_inverse v : v <> 0 -> derivable_pt_lim Rinv v (- (1 / v) ^ 2).
Proof. intros. apply is_derive_Reals. auto_derive; [easy | now field]. Qed.

Lemma slope_of_log v : 0 < v -> derivable_pt_lim ln v (1 / v).
Proof. unfold Rdiv. rewrite Rmult_1_l. apply derivable_pt_lim_ln. Qed.

Lemma slope_of_sqrt v : 0 < v -> derivable_pt_lim sqrt v (1 / (2 * sqrt v)).
Proof. unfold Rdiv. rewrite Rmult_1_l. apply derivable_pt_lim_sqrt. Qed.

(** ** The mean value theorem *)

(** [way] is 1 if [x] lies above the start [a], and -1 if it lies below. *)
Lemma gap_widens (f : R -> R) a x way :
  way = 1 \/ way = -1 -> 0 <= way * (x - a) ->
  (forall t, 0 <= way * (t - a) -> 0 <= way * (x - t) -> continuity_pt f t) ->
  forall fits : R -> Prop,
  (forall t, 0 < way * (t - a) -> 0 < way * (x - t) ->
     exists d, derivable_pt_lim f t d /\ fits (way * d)) ->
  x = a /\ f x = f a \/
  exists r, fits r /\ f x - f a = r * (way * (x - a)) /\ 0 < way * (x - a).
Proof.
  intros ways order steady fits smooth.
  destruct (Req_dec x a) as [-> | apart]; [now left | right].
  assert (mean : forall l u, l < u ->
    (forall t, l < t < u -> 0 < way * (t - a) /\ 0 < way * (x - t)) ->
    (forall t, l <= t <= u -> 0 <= way * (t - a) /\ 0 <= way * (x - t)) ->
    exists d, fits (way * d) /\ f u - f l = d * (u - l)).
  { intros l u less inside on.
    assert (pr : forall t, l < t < u -> derivable_pt f t).
    { intros t [? ?]%inside. apply ex_derive_Reals_0.
      destruct (smooth t) as [d [?%is_derive_Reals _]]; [easy .. |].
      now exists d. }
    destruct (MVT f id l u pr (fun t _ => derivable_pt_id t) less)
      as [t [between equation]].
    - intros t [? ?]%on. now apply steady.
    - intros t _. apply continuity_pt_id.
    - destruct (smooth t) as [d [slope ?]]; [now apply inside .. |].
      rewrite derive_pt_id, (derive_pt_eq_0 _ _ _ _ slope) in equation.
      exists d. unfold id in equation. split; [easy | lra]. }
  destruct ways; subst way;
    [ destruct (mean a x) as [d [? ?]] | destruct (mean x a) as [d [? ?]] ];
    try (intros; lra); eexists; (split; [eassumption | lra]).
Qed.

Definition rises (order : R -> R -> Prop) way f t :=
  exists d, derivable_pt_lim f t d /\ order 0 (way * d).

Lemma rises_by (order : R -> R -> Prop) way {f t d p} :
  derivable_pt_lim f t d -> way * d = p -> order 0 p -> rises order way f t.
Proof. intros ? <-. now exists d. Qed.

Lemma gap_grows (f : R -> R) a x way :
  way = 1 \/ way = -1 -> 0 <= way * (x - a) ->
  (forall t, 0 <= way * (t - a) -> 0 <= way * (x - t) -> continuity_pt f t) ->
  (forall t, 0 < way * (t - a) -> 0 < way * (x - t) -> rises Rle way f t) ->
  f a <= f x.
Proof.
  intros ways order steady smooth.
  destruct (gap_widens f a x way ways order steady _ smooth) as [| [r ?]]; nra.
Qed.

Lemma gap_grows_strictly (f : R -> R) a x way :
  way = 1 \/ way = -1 -> 0 < way * (x - a) ->
  (forall t, 0 <= way * (t - a) -> 0 <= way * (x - t) -> continuity_pt f t) ->
  (forall t, 0 < way * (t - a) -> 0 < way * (x - t) -> rises Rlt way f t) ->
  f a < f x.
Proof.
  intros ways order steady smooth.
  destruct (gap_widens f a x way ways (Rlt_le _ _ order) steady _ smooth)
    as [[-> _] | [r ?]]; nra.
Qed.
