; Shared by the tests through GIMP: photo.png with the blot selected, and a reference opened as a layer on top.
(define image (car (gimp-file-load RUN-NONINTERACTIVE "photo.png")))
(define photo (vector-ref (car (gimp-image-get-layers image)) 0))
(gimp-item-set-name photo "photo.png")
(define (open-as-layer file)
  (let ((layer (car (gimp-file-load-layer RUN-NONINTERACTIVE image file))))
    (gimp-image-insert-layer image layer 0 0)
    layer))
(define reference (open-as-layer "reference.png"))
(gimp-image-select-rectangle image CHANNEL-OP-REPLACE 230 170 90 110)

(define (save-flat file)
  (let ((copy (car (gimp-image-duplicate image))))
    (gimp-image-flatten copy)
    (gimp-file-save RUN-NONINTERACTIVE copy file)
    (gimp-image-delete copy)))

; Writes a line for each layer, from the top: its name, and whether it is hidden or has a mask.
(define (save-stack file)
  (call-with-output-file file
    (lambda (port)
      (for-each
        (lambda (layer)
          (display (car (gimp-item-get-name layer)) port)
          (if (= FALSE (car (gimp-item-get-visible layer))) (display ", hidden" port))
          (if (< 0 (car (gimp-layer-get-mask layer))) (display ", masked" port))
          (newline port))
        (vector->list (car (gimp-image-get-layers image)))))))

; Shows the image, and answers as-user.sh.
(define (serve)
  (gimp-display-new image)
  (call-with-output-file "ready" newline)
  (let loop ()
    (when (file-exists? "request")
      (let ((name (call-with-input-file "request" read)))
        (save-stack (string-append name ".stack"))
        (save-flat (string-append name ".png"))
        (file-delete "request")))
    (usleep 50000)
    (unless (file-exists? "finished") (loop)))
  (gimp-image-clean-all image))
