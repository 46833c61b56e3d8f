(** * Dense subclasses

    A subclass is dense if it comes arbitrarily near each member of the class
    on any finite set of points. The largest gap between two samples is then the
    same for both, so the exchange hypothesis passes from the subclass to the
    class. The ramp is continuous, so the ramp losses of a dense subclass are
    dense too. This reduces a separable class to a countable one. *)

From Symbounds Require Export ListTotals MarginLosses.

Definition dense_subclass {Z I J} (F : I -> Z -> R) (index : J -> I) :=
  forall i points eta, 0 < eta ->
    exists j, forall z, In z points -> Rabs (F (index j) z - F i z) <= eta.

Lemma members_listed {Z m} (s : sample Z m) :
  exists points, forall z, member z s -> In z points.
Proof.
  induction s as [| k x s [points IH]]; [now exists nil |].
  exists (x :: points). cbn. intros z [-> | older]; auto.
Qed.

Lemma total_near {Z} (f g : Z -> R) eta {m} (s : sample Z m) :
  (forall z, member z s -> Rabs (f z - g z) <= eta) ->
  Rabs (total f s - total g s) <= INR m * eta.
Proof.
  induction s as [| k z s IH]; intros near; [cbn; split_Rabs; lra |].
  generalize (near z (or_introl eq_refl)).
  generalize (IH (fun x older => near x (or_intror older))).
  rewrite S_INR, !Rabs_le_iff. cbn [total]. lra.
Qed.

Section Dense.
Context {Z I J : Type} (index : J -> I).

Lemma largest_gap_dense (F : I -> Z -> R) {m} (s s' : sample Z m) :
  inhabited I -> pointwise_bounded F -> dense_subclass F index ->
  largest_gap F s s' = largest_gap (fun j => F (index j)) s s'.
Proof.
  intros nonempty bounded_F dense. unfold largest_gap.
  set (gap i := total (F i) s' - total (F i) s).
  assert (bounded_gap : bounded gap) by (unfold gap; boundedness).
  change (sup gap = sup (fun j => gap (index j))). apply Rle_antisym.
  - apply sup_le; [easy |]. intros i. apply le_epsilon. intros slack positive.
    pose proof (pos_INR m). set (eta := slack / (2 * INR m + 1)).
    assert (eta_positive : 0 < eta) by (apply lt_div_iff; lra).
    replace slack with ((2 * INR m + 1) * eta) by (unfold eta; field; lra).
    destruct (members_listed s) as [l listed].
    destruct (members_listed s') as [l' listed'].
    destruct (dense i (l ++ l') eta eta_positive) as [j near].
    assert (on_s : Rabs (total (F (index j)) s - total (F i) s) <= INR m * eta)
      by (apply total_near; auto using in_or_app).
    assert (on_s' :
      Rabs (total (F (index j)) s' - total (F i) s') <= INR m * eta)
      by (apply total_near; auto using in_or_app).
    pose proof (le_sup (fun j => gap (index j)) j ltac:(boundedness)).
    rewrite Rabs_le_iff in on_s, on_s'. unfold gap in *. lra.
  - destruct nonempty as [i], (dense i nil 1 Rlt_0_1) as [some _].
    apply sup_le; [easy |]. intros j. now apply le_sup.
Qed.

Theorem dense_swappable (D : law Z) (F : I -> Z -> R) m :
  inhabited I -> pointwise_bounded F -> dense_subclass F index ->
  swappable D (fun j => F (index j)) m -> swappable D F m.
Proof.
  intros nonempty bounded_F dense exchange sigma.
  etransitivity; [| etransitivity]; [| apply (exchange sigma) |].
  all: apply expect_ext; intros s; apply expect_ext; intros s'.
  all: now rewrite (largest_gap_dense F).
Qed.

Lemma lipschitz_image_dense (G F : I -> Z -> R) L :
  lipschitz_image G F L -> 0 < L ->
  dense_subclass F index -> dense_subclass G index.
Proof.
  intros image L_positive dense i points eta eta_positive.
  destruct (dense i points (eta / L)) as [j near]; [apply lt_div_iff; lra |].
  exists j. intros z inside. rewrite (lipschitz_image_closer G F L image).
  rewrite Rmult_comm. apply le_div_iff; auto.
Qed.

End Dense.
