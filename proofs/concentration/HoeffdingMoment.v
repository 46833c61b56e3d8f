(** * The moment generating function of the gap

    The gap between the mean of a variable in [a, b] and its sample mean is a
    sum of m independent terms, each in an interval of length (b - a) / m.
    Hoeffding's lemma bounds the factor that each contributes. *)

From Symbounds Require Export Hoeffding.

Lemma gap_mgf_le {Z} (D : law Z) X m a b t :
  in_range X a b -> 1 <= INR m ->
  iid D m (fun s => exp (t * (D X - mean X s)))
  <= exp (t ^ 2 * (b - a) ^ 2 / (8 * INR m)).
Proof.
  intros range size.
  assert (upper : forall g low high u, in_range g low high -> 0 <= u ->
    iid D m (fun s => exp (u * (mean g s - D g)))
    <= exp (u ^ 2 * (high - low) ^ 2 / (8 * INR m))).
  { intros g low high u inside nonneg.
    rewrite <- (expect_mean D g m) by routine. unfold iid.
    rewrite (bounded_differences_mgf_le _ _ u m _
               (mean_differences g low high m inside) nonneg).
    rewrite sum_squares_const. apply exp_le, Req_le. field. lra. }
  destruct (Rle_dec 0 t).
  - replace (b - a) with (- a - - b) by ring.
    rewrite <- (upper _ _ _ t (in_range_opp X a b range)) by easy.
    apply Req_le, expect_ext. intros s.
    rewrite mean_opp, expect_opp by boundedness. f_equal. ring.
  - replace (t ^ 2) with ((- t) ^ 2) by ring.
    rewrite <- (upper X a b (- t)) by (easy || lra).
    apply Req_le, expect_ext. intros s. f_equal. ring.
Qed.

Theorem hoeffding_moment {Z} (D : law Z) X m a b t :
  in_range X a b -> 1 <= INR m -> a <= b ->
  iid D m (fun s => exp (t * (D X - mean X s)))
  <= exp (t ^ 2 * (b - a) ^ 2 / (8 * INR m)).
Proof. intros range size _. now apply gap_mgf_le. Qed.
